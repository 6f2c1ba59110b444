"""A diagnosis in a sentence or two, with the figures that a person would check it by."""

from collections.abc import Iterable, Iterator

import numpy as np

from cryptotui.language.model import Model
from cryptotui.puzzle.family import HOMOPHONIC
from cryptotui.solver.diagnosis.families import Explanation
from cryptotui.solver.diagnosis.specimen import SQUARE, Specimen, Stride
from cryptotui.solver.diagnosis.urns import coincidence
from cryptotui.solver.diagnosis.vigenere import Keyed

NAMES = {"vigenere": "Vigenère", "beaufort": "Beaufort"}
ENOUGH, _DEPTH = 100, 3
"""With fewer symbols, or fewer of each, counting seldom tells one family from another."""
_FEW_SYMBOLS = 12
_TELLING = 5.0
"""What is missing stands out if chance would have given so many."""


def of_key(keyed: Keyed, is_likely: bool) -> str:
    """What a solved cipher is, or would be."""
    scheme, (_, keyword, variant) = keyed.scheme, keyed.name
    backwards = ", written backwards," if scheme.is_reversed else ""
    kind = f"a {NAMES[scheme.cipher]} cipher{backwards}"
    sentences = [
        f"This is {kind} with the keyword {keyword}."
        if is_likely
        else f"If this is {kind.rstrip(',')}, the best guess at its keyword is {keyword}.",
        f"As a variant Beaufort, its keyword is {variant}." if variant else "",
        scheme.stride.note,
    ]
    return " ".join(filter(None, sentences))


def doubt(specimen: Specimen, cipher: str) -> str:
    """The warning for a key that may well be wrong."""
    if len(specimen.ids) < ENOUGH:
        return "The text is too short to be sure of the keyword, or even of the kind of cipher."
    return f"No {NAMES[cipher]} keyword reads this text well. It may be another cipher."


UNUSED_CLUE = (
    "The clues are not used: under a keyword, a letter does not always stand for one letter."
)


def of_depth(keyed: Keyed) -> str:
    """The warning for a key that too little text bears out."""
    period, size = keyed.scheme.period, int(keyed.scheme.is_prose.sum())
    return f"{size} letters are too few to fix a keyword of {period}: some may well be wrong."


def of_cribs(cribs: Iterable[str], plaintext: str, model: Model) -> str:
    """The warning for a reading that lacks a crib, if it does."""
    read, *wanted = (
        "".join(filter(str.isalpha, model.alphabet.fold(text))) for text in (plaintext, *cribs)
    )
    missing = next((crib for crib in wanted if crib not in read), "")
    return missing and f"No good reading has {missing} in it, so this one goes without."


def of_slips(stride: Stride) -> str:
    """The warning for a key that had to jump."""
    places = " and ".join(str(symbol + 1) for symbol, _ in stride.slips)
    return f"The key jumps near letter {places}: the ciphertext may have lost or gained a letter."


def after_warning(warning: str, specimen: Specimen, is_one_alphabet: bool) -> str:
    """A failed search's warning, and then what the counts say of a substitution."""
    if _is_short(specimen):
        return (
            warning
            if "too short" in warning
            else f"{warning} It is too short to tell what else it may be."
        )
    index = f"{coincidence(specimen.ids):.3f}"
    suits = f" Its repeats, and its index of coincidence of {index}, do suit a substitution."
    return warning + suits * is_one_alphabet


def _is_short(specimen: Specimen) -> bool:
    return len(specimen.ids) < max(ENOUGH, _DEPTH * specimen.kinds)


def of_counts(best: Explanation, specimen: Specimen, model: Model, is_sure: bool) -> str:
    """What an unsolved cipher seems to be, and why."""
    ids, unit = specimen.ids, "letters" if specimen.is_lettered else "symbols"
    shares = np.exp(model.letter_log_probs(1))
    index, name = f"{coincidence(ids):.3f}", model.language.name
    usual = f"{name} has {shares @ shares:.3f}"
    seems = "looks like" if is_sure else "may be"
    if best.cipher == "transposition":
        finding = (
            f"This {seems} a transposition: its letters are about as common as in {name}, but out"
            f" of order. Its index of coincidence is {index}, and {usual}."
        )
    elif best.period and best.stride:
        split = coincidence(ids, best.stride.places % best.period)
        finding = (
            f"This {seems} a periodic cipher of period {best.period}, such as a Quagmire or a"
            f" Porta. Its index of coincidence is {index}, but {split:.3f} within each of"
            f" {best.period} alphabets, and {usual}. {best.stride.note}"
        )
    else:
        finding = (
            f"No substitution fits, and the cipher is unknown. Its index of coincidence is {index},"
            f" where {usual} and random {unit} {1 / specimen.kinds:.3f}."
            f" {' '.join(_oddities(best, specimen, unit))}"
        )
    if not _is_short(specimen) and (is_sure or len(ids) >= 2 * ENOUGH):
        return finding.strip()
    finding = f"{finding.strip()} At {len(ids)} {unit}, the text is too short to be sure."
    if specimen.puzzle.family == HOMOPHONIC and not specimen.puzzle.cipher:
        finding += " It may be homophonic: --cipher homophonic gives a guess, and a crib helps."
    return finding


def as_told(best: Explanation, specimen: Specimen) -> str:
    """What to say of a family that the user named, and that the text does not bear out."""
    period = f" Its likeliest period is {best.period}." if best.period else ""
    return (
        f"It is taken as {best.cipher}, as you asked, though the evidence points elsewhere.{period}"
        f" Its index of coincidence is {coincidence(specimen.ids):.3f}."
    )


def _oddities(best: Explanation, specimen: Specimen, unit: str) -> Iterator[str]:
    ids, chars = specimen.ids, sorted(set(filter(str.isalnum, specimen.opening.upper())))
    used = len(np.unique(ids))
    pairs = ids[: len(ids) // 2 * 2].reshape(-1, 2)
    has_no_double = (pairs[:, 0] != pairs[:, 1]).all() and len(pairs) * coincidence(ids) > 3
    if 1 < len(chars) <= min(_FEW_SYMBOLS, len(ids) / _TELLING) and (
        "".join(chars).isalpha() or used <= _FEW_SYMBOLS
    ):
        yield f"It has only {' '.join(chars)}, so several may stand for one letter, as in ADFGX."
    elif used <= SQUARE and has_no_double and specimen.is_lettered:
        yield f"It has {used} different letters and no doubled pair, as a Playfair has."
    elif best.block:
        yield f"Whole blocks of {best.block} recur, as in a Hill or a four-square cipher."
    elif used == SQUARE and specimen.is_lettered and len(ids) > _TELLING * SQUARE:
        missing = " or ".join(c for at, c in enumerate(specimen.letters) if at not in ids)
        yield f"It has 25 different letters and no {missing}, as from a 5×5 square, like Bifid's."
    elif not specimen.is_lettered:
        yield f"It has {used} different symbols."
    elif coincidence(ids) > 1.5 / specimen.kinds:
        yield "Its letters are uneven but in no order, as if substituted and then transposed."
    else:
        yield "No period stands out."
