"""Finding a model's files, in a folder or on the Hugging Face hub, and refusing unfit ones."""

import json
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cryptotui.errors import InputError, reason

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M"
_DEFAULT_REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
"""The one that the judge's weights were fitted to."""
CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model*.safetensors"
"""Nothing else is fetched or read: no code, and no pickle."""

_KINDS: dict[str, dict[str, Any]] = {
    "llama": {"hidden_act": "silu", "rope_scaling": None, "rope_type": "default"},
    "gpt2": {
        "activation_function": "gelu_new",
        "scale_attn_weights": True,
        "scale_attn_by_inverse_layer_idx": False,
    },
}
"""Each kind that `architectures` builds, with the settings that it assumes."""
_UNREACHED = "the Hugging Face hub is out of reach, or does not have it"
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)


@dataclass(frozen=True)
class ModelFiles:
    """A folder with all that it takes to run a model."""

    folder: Path
    config: dict[str, Any]
    weights: list[Path]


def model_files(name: str) -> ModelFiles:
    """The model in the folder of this name, or else on the hub. Only its first use is online."""
    if (folder := Path(name).expanduser()).is_dir():
        return _in_folder(folder)
    if folder.exists():
        raise InputError("give the folder that holds the model, not a file")
    if not _HUB_NAME.fullmatch(name):
        raise InputError(f"there is no such folder, and names on the hub are like {DEFAULT_MODEL}")
    with suppress(InputError):
        return _in_folder(_from_hub(name, offline=True))
    return _in_folder(_from_hub(name, offline=False))


def _in_folder(folder: Path) -> ModelFiles:
    config, weights = _config(folder), sorted(folder.glob(WEIGHTS))
    if not (folder / TOKENIZER).is_file():
        raise InputError(f"it has no {TOKENIZER}")
    if not weights:
        raise InputError("it has no model.safetensors, and no other form of weights is read")
    # A download that was cut short leaves only some of the shards.
    if (shards := re.search(r"-of-(\d+)", weights[0].name)) and len(weights) < int(shards[1]):
        raise InputError("some of its weights are missing")
    return ModelFiles(folder.resolve(), config, weights)


def _config(folder: Path) -> dict[str, Any]:
    try:
        config = dict(json.loads((folder / CONFIG).read_bytes()))
        settings = config | (config.get("rope_parameters") or {})
    except OSError as error:
        raise InputError(f"cannot read its {CONFIG}: {reason(error)}") from None
    except (ValueError, TypeError):
        raise InputError(f"its {CONFIG} is damaged") from None
    if (kind := str(config.get("model_type"))) not in _KINDS:
        raise InputError(f"its type is {kind!r}, and the judge runs only {' and '.join(_KINDS)}")
    for setting, usual in (_KINDS[kind] | {"quantization_config": None}).items():
        if settings.get(setting, usual) != usual:
            raise InputError(f"the judge cannot run a model with its {setting}")
    return config


def _from_hub(name: str, offline: bool) -> Path:
    from huggingface_hub import errors, hf_hub_download, snapshot_download

    revision = _DEFAULT_REVISION if name == DEFAULT_MODEL else None
    try:
        if not offline:
            # An unfit model is refused before its weights are fetched.
            _config(Path(hf_hub_download(name, CONFIG, revision=revision)).parent)
            print(f"Downloading the neural model {name}, once.", file=sys.stderr)
        wanted = [CONFIG, TOKENIZER, WEIGHTS]
        return Path(
            snapshot_download(
                name, revision=revision, allow_patterns=wanted, local_files_only=offline
            )
        )
    except InputError:
        raise
    except errors.GatedRepoError:
        raise InputError("the Hugging Face hub gives it only to those who ask its owner") from None
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        raise InputError("there is no such folder, nor such a model on the hub") from None
    except Exception as error:  # Those of the hub's HTTP client have no base that it exports.
        cause = reason(error) if isinstance(error, OSError) and error.errno else _UNREACHED
        raise InputError(f"cannot download it: {cause}") from error
