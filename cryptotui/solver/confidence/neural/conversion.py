"""From a model's published weights to an ONNX file, which is made once and kept in the cache."""

import hashlib
import shutil
from pathlib import Path

import platformdirs

from cryptotui.errors import InputError, reason
from cryptotui.solver.confidence.neural.files import ModelFiles

_GRAPH = "model.onnx"
_BUILDERS = ("architectures.py", "conversion.py", "graph.py", "tree.py")


def is_converted(files: ModelFiles) -> bool:
    """Whether `converted` has nothing to do."""
    return (_folder(files) / _GRAPH).is_file()


def converted(files: ModelFiles) -> Path:
    """The model's ONNX file. A new one replaces any that was made from the same folder."""
    from filelock import FileLock

    folder = _folder(files)
    try:
        if not is_converted(files):
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.parent.with_suffix(".lock")):
                if not is_converted(files):
                    discard(files)
                    (draft := folder.with_name("draft")).mkdir(parents=True)
                    _write(files, draft / _GRAPH)
                    draft.rename(folder)
    except OSError as error:
        raise InputError(f"cannot convert it into {folder.parent}: {reason(error)}") from None
    return folder / _GRAPH


def discard(files: ModelFiles) -> None:
    """Delete what was made from the model."""
    shutil.rmtree(_folder(files).parent, ignore_errors=True)


def _write(files: ModelFiles, path: Path) -> None:
    import numpy as np
    import onnx  # It also teaches NumPy bfloat16, which most weights are published in.
    from safetensors.numpy import load_file

    from cryptotui.solver.confidence.neural.architectures import ARCHITECTURES
    from cryptotui.solver.confidence.neural.graph import Graph

    weights = {
        name.removeprefix("model.").removeprefix("transformer."): array.astype(np.float32)
        for shard in files.weights
        for name, array in load_file(shard).items()
    }
    graph = Graph()
    logits = ARCHITECTURES[files.config["model_type"]](graph, files.config, weights)
    onnx.save(graph.finished(logits), path, save_as_external_data=True, location="weights")


def _folder(files: ModelFiles) -> Path:
    """It changes with the weights, and with the code that reads them."""
    ours = [Path(__file__).with_name(name).read_bytes() for name in _BUILDERS]
    theirs = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files.weights]
    versions = platformdirs.user_cache_path("cryptotui") / "neural" / _digest(str(files.folder))
    return versions / _digest((ours, theirs, files.config))


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
