"""The default engine's model of a language: its words, their contexts, and its letters."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cryptotui.language import store
from cryptotui.language.alphabet import LANGUAGES, Alphabet, Language
from cryptotui.language.cloze import Cloze
from cryptotui.language.lexicon import Lexicon
from cryptotui.language.tables import UNIT, Contexts, Dictionary

KIND = "tempered"
SPELLING_ORDER = 4


@dataclass(frozen=True, eq=False)
class Model:
    """Everything that the default engine and the game know about a language."""

    language: Language
    dictionary: Dictionary
    contexts: Contexts
    spelling_costs: NDArray[np.uint8]
    """Letter 4-grams within words, in UNITs. After the letters come the apostrophe and the edge."""
    letter_costs: tuple[NDArray[np.uint8], ...]
    """Letter 1-grams, 2-grams and so on, in text without spaces, in UNITs."""
    cloze: Cloze | None
    """Absent where there was too little text to train it."""
    sources: tuple[str, ...]
    """The names of the texts that it was trained on."""

    @property
    def alphabet(self) -> Alphabet:
        """The language's alphabet."""
        return self.language.alphabet

    @cached_property
    def lexicon(self) -> Lexicon:
        """The language's words."""
        return Lexicon(self.alphabet, self.dictionary)

    def letter_log_probs(self, order: int) -> NDArray[np.float32]:
        """log P(last letter | those before), with an axis for each letter. Orders 1 to 4 exist."""
        return self.letter_costs[order - 1] * np.float32(-UNIT)

    def save(self, path: Path) -> None:
        """Write the model as a folder."""
        header = {
            **store.language_header(self.language),
            "letter_order": len(self.letter_costs),
            "sources": self.sources,
        }
        arrays = self.dictionary._asdict() | self.contexts._asdict()
        arrays |= self.cloze._asdict() if self.cloze else {}
        arrays["spelling_costs"] = self.spelling_costs
        arrays |= {f"letter_costs_{costs.ndim}": costs for costs in self.letter_costs}
        store.write_folder(path, KIND, header, arrays)


def load_model(source: str | Path = "en") -> Model:
    """The shipped model of a language code, or the model in a folder."""
    return _load(source, None if source in LANGUAGES else store.header_bytes(Path(source)))


@cache
def _load(source: str | Path, version: bytes | None) -> Model:
    """`version` is only for the cache: a notebook may outlive the model that was in a folder."""
    path = store.DATA / source if source in LANGUAGES else Path(source)
    header, arrays = store.read_folder(path, KIND)
    try:
        model = Model(
            store.language_of(header),
            Dictionary(*(arrays[name] for name in Dictionary._fields)),
            Contexts(*(arrays[name] for name in Contexts._fields)),
            arrays["spelling_costs"],
            tuple(arrays[f"letter_costs_{n + 1}"] for n in range(header["letter_order"])),
            Cloze(*(arrays[name] for name in Cloze._fields)) if "word_inputs" in arrays else None,
            tuple(header["sources"]),
        )
    except (KeyError, TypeError, AttributeError) as error:
        raise store.damaged(path, f"{store.HEADER} has no valid {error}") from error
    if len(model.letter_costs) < 4 or len(model.letter_costs[0]) != len(model.alphabet):
        raise store.damaged(path, "its alphabet does not fit its tables")
    return model
