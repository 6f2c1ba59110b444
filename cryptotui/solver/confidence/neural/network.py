"""A language model running on ONNX Runtime, and the probabilities that it gives to texts."""

import os
from contextlib import suppress
from textwrap import shorten

import numpy as np
from tokenizers import Tokenizer

from cryptotui.errors import InputError
from cryptotui.solver.confidence.neural.conversion import converted, discard, is_converted
from cryptotui.solver.confidence.neural.files import TOKENIZER, ModelFiles
from cryptotui.solver.confidence.neural.tree import TokenTree

# ONNX Runtime reports to its makers over the network, unless told not to before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

_MOST_THREADS = 4
"""The matrices are too small to keep more busy."""
_ONLY_FATAL = 4
"""ONNX Runtime's log level. Its errors reach us as exceptions, and need no printing."""


class Network:
    """A causal language model. Any number of threads may ask it at once."""

    def __init__(self, files: ModelFiles) -> None:
        onnxruntime.disable_telemetry_events()
        try:
            self._tokenizer = Tokenizer.from_file(files.folder / TOKENIZER).compile()
            self._opening = int(files.config["bos_token_id"])
            self._session = _session(files)
            # Sizes that do not fit together show only in use.
            last = self._tokenizer.get_vocab_size() - 1
            trial = self.log_probs(TokenTree([[self._opening, last, last]]))
            if not np.isfinite(trial).all():
                raise ValueError("its weights give no probabilities")
        except Exception as error:  # The libraries that read these files share no narrower base.
            discard(files)
            raise InputError(_fault(error)) from error

    def tokens(self, text: str) -> list[int]:
        """The text as the start of a document."""
        encoding = self._tokenizer.encode(
            text,
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        )
        return [self._opening, *encoding.ids]

    def log_probs(self, tree: TokenTree) -> list[float]:
        """The log-probability of each of a tree's sequences, all in one pass."""
        (by_edge,) = self._session.run(None, tree.inputs())
        return tree.totals(by_edge[0].astype(np.float64))


def _session(files: ModelFiles) -> onnxruntime.InferenceSession:
    def start() -> onnxruntime.InferenceSession:
        return onnxruntime.InferenceSession(converted(files), _options(), ["CPUExecutionProvider"])

    if is_converted(files):
        with suppress(Exception):
            return start()
        discard(files)  # The cache was damaged.
    return start()


def _options() -> onnxruntime.SessionOptions:
    options, asked = onnxruntime.SessionOptions(), os.environ.get("OMP_NUM_THREADS", "")
    options.log_severity_level = _ONLY_FATAL
    threads = int(asked) if asked.isdecimal() else os.cpu_count() or 1
    options.intra_op_num_threads = min(threads, _MOST_THREADS)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Without this, products of bytes can overflow on processors that have only AVX2.
    options.add_session_config_entry("session.x64quantprecision", "1")
    return options


def _fault(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, KeyError):
        return f"its files lack {error}"
    return f"its files are damaged, or do not belong together ({shorten(str(error), 120)})"
