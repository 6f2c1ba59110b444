"""The choice among all the families, by evidence on one scale."""

from collections.abc import Sequence
from dataclasses import replace
from math import exp, inf, log

import numpy as np

from cryptotui.errors import InputError
from cryptotui.language.alphabet import LANGUAGES, LARGEST_ALPHABET
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.family import HOMOPHONIC
from cryptotui.puzzle.key import UNKNOWN, Key
from cryptotui.solver.confidence.trust import gibberish_warning, is_sparse
from cryptotui.solver.diagnosis import findings
from cryptotui.solver.diagnosis.families import (
    PERIODIC,
    RARE,
    SUBSTITUTION,
    Explanation,
    keyless,
    unrelated,
)
from cryptotui.solver.diagnosis.key_search import best_keys
from cryptotui.solver.diagnosis.plaintext import (
    Worded,
    by_words,
    clear_spans,
    enciphered_lines,
    key_probability,
    plain_solution,
)
from cryptotui.solver.diagnosis.specimen import ENOUGH_LETTERS, SQUARE, Specimen
from cryptotui.solver.diagnosis.urns import coincidence
from cryptotui.solver.diagnosis.vigenere import TABLEAUX, Keyed
from cryptotui.solver.solution import (
    MAX_ALTERNATIVES,
    NEGLIGIBLE,
    Alternative,
    Diagnosis,
    Reading,
    Solution,
)

_PROMISING = 12.0
"""A key that trails by fewer nats on 4-grams may yet lead on words."""
_UNMISTAKABLE, _TELLING = 40.0, 5.0
"""The log-odds of a keyword that leaves no doubt, and of a trait that is worth a mention."""
_SURE, _MARRED = 0.9, 0.1
"""The probability of a family; and that a reading with gibberish in it is right all the same."""
_NEAR_MISS, _FAR = -80.0, 8.0
"""The search seldom ends below _NEAR_MISS on a true homophonic. Each _FAR lower costs it a nat."""
_TEMPER = 1.5
"""Log-odds are divided by this, since each family's model is only a sketch of it."""
_LONGEST_SYMBOL = 5
"""A period up to this long may only mean that each symbol has so many characters."""
_LONG_WORD = 8
"""Spaces that are further apart than this, on average, are no word breaks."""
_AMPLE = 150
_MANY_PAIRS = 150
"""A cipher of pairs soon has more different ones than setters give homophones."""


class Examination:
    """The evidence about one text. A search for a substitution can add to it."""

    def __init__(self, specimen: Specimen, model: Model | None) -> None:
        self._specimen, self._model = specimen, model
        self._told, named = specimen.puzzle.cipher, specimen.puzzle.language or ""
        if self._told and specimen.puzzle.clues:
            raise InputError(
                f"a clue is for a substitution, where a letter always stands for the same one, so"
                f" not for {self._told}; a crib gives a word of the plaintext"
            )
        codes = sorted(LANGUAGES, key=lambda code: code != named)
        self._models = [model] if model else [*map(load_model, codes)]
        self._explanations, self._fits_anything = keyless(specimen, self._models), False
        tableaux = [name for name in TABLEAUX if self._told in (None, name)]
        self._worded = self._weigh(best_keys(specimen, self._models, tableaux))

    @property
    def is_final(self) -> bool:
        """Whether the symbols were surely read aright, so that no other notation need be tried."""
        specimen, used = self._specimen, len(np.unique(self._specimen.ids))
        if self._worded and self._worded[0].evidence > _UNMISTAKABLE:
            return True
        best = max(self._explanations, key=lambda each: each.evidence)
        if specimen.is_lettered:
            # Pairs may be homophones after all, unless they come from a square or have a period.
            are_few = (
                specimen.is_tokenised and len(specimen.puzzle.ciphertext.symbols) < _MANY_PAIRS
            )
            may_be_homophones = are_few and used > SQUARE and (best.period or 0) < 3
            return specimen.is_like_prose and used >= ENOUGH_LETTERS and not may_be_homophones
        # Symbols that were cut wrongly show as blocks, or as a short period.
        is_cut_well = not best.block and (best.period or inf) > _LONGEST_SYMBOL
        return specimen.is_tokenised and is_cut_well and ENOUGH_LETTERS <= used <= LARGEST_ALPHABET

    @property
    def is_ample(self) -> bool:
        """Whether it has one alphabet, and so much text that a substitution would soon be found."""
        ids = self._specimen.ids
        return len(ids) >= _AMPLE and len(np.unique(ids)) <= LARGEST_ALPHABET

    def added_to(self, warning: str) -> str:
        """The warning of a search that found no substitution, with what the counts can add."""
        return findings.after_warning(warning, self._specimen, self.margin < -_TELLING)

    def count_in(self, found: Solution) -> None:
        """Add the evidence of the best substitution that a search found."""
        model = next((m for m in self._models if m.language == found.language), self._models[0])
        evidence = found.log_odds + unrelated(self._specimen, model)
        if found.puzzle.family == HOMOPHONIC:
            self._fits_anything = _fits_anything(found)
            in_vain = max(0.0, _NEAR_MISS - found.log_odds) / _FAR
            self._explanations = [
                each._replace(evidence=each.evidence - in_vain * (each.cipher == SUBSTITUTION))
                for each in self._explanations
            ]
        self._explanations.append(Explanation(evidence, SUBSTITUTION))

    @property
    def margin(self) -> float:
        """The log-odds of the likeliest other family against a substitution."""
        families = self._families()
        substitution = families.pop(SUBSTITUTION)
        if self._specimen.puzzle.clues and not self.has_keyword:
            return -inf  # Only a reading can show that the user is mistaken.
        return inf if self._fits_anything else max(families.values()) - substitution

    @property
    def has_keyword(self) -> bool:
        """Whether a keyword explains the text far better than anything else does."""
        best = max(self._explanations, key=lambda each: each.evidence)
        others = (each.evidence for each in self._explanations if each.cipher not in TABLEAUX)
        return best.evidence > max(others) + _TELLING

    def solution(self) -> Solution:
        """The likeliest family but substitution, or else the one that the user named."""
        families, specimen = self._families(), self._specimen
        cipher = self._told or max(families.keys() - {SUBSTITUTION}, key=families.__getitem__)
        if cipher not in families:
            raise InputError(f"the text has too few letters to be taken as {cipher}")
        best = max((c for c in self._explanations if c.cipher == cipher), key=lambda c: c.evidence)
        weights = {
            name: exp((e - max(families.values())) / _TEMPER) for name, e in families.items()
        }
        probability = weights[cipher] / sum(weights.values())
        model, index = best.model or self._models[0], coincidence(specimen.ids)
        if cipher in TABLEAUX:
            return self._solved(cipher, probability, index)
        plainest = max(c.evidence for c in self._explanations if c.cipher == cipher and not c.block)
        if best.evidence < plainest + _TELLING:
            best = best._replace(block=None)
        finding = findings.of_counts(best, specimen, model, probability > _SURE)
        if self._told and probability < 1 - _SURE:
            finding = findings.as_told(best, specimen)
        diagnosis = Diagnosis(cipher, finding, index, best.period)
        log_likelihood = best.evidence - len(specimen.ids) * log(specimen.kinds)
        return self._as_solution(diagnosis, model, log_likelihood, 0.0, finding)

    def _weigh(self, keys: Sequence[Keyed]) -> list[Worded]:
        """Add the evidence of these keys. One of period 1 is a substitution."""
        if not self._told:
            shifts = [keyed for keyed in keys if keyed.scheme.period == 1]
            self._explanations += [Explanation(keyed.evidence, SUBSTITUTION) for keyed in shifts]
            keys = [keyed for keyed in keys if keyed.scheme.period > 1]
        if not keys:
            return []
        rest = max(each.evidence for each in self._explanations)
        scheme, blurred = keys[0].scheme, PERIODIC + RARE + keys[0].blurred_evidence
        self._explanations.append(Explanation(blurred, "periodic", scheme.period, scheme.stride))
        if keys[0].evidence < rest - _PROMISING and not self._told:
            return []
        worded = by_words(list(keys), self._specimen)
        for each in worded:
            evidence = PERIODIC + max(each.evidence, each.keyed.evidence)
            self._explanations.append(Explanation(evidence, each.keyed.scheme.cipher))
        return worded

    def _families(self) -> dict[str, float]:
        """The evidence for each, summed over its varieties."""
        families: dict[str, float] = {}
        for evidence, cipher, *_ in self._explanations:
            families[cipher] = float(np.logaddexp(families.get(cipher, -inf), evidence))
        return families

    def _solved(self, cipher: str, probability: float, index: float) -> Solution:
        """The best reading under a tableau, found afresh if some of the text proves to be clear."""
        specimen = self._specimen
        best, *others = ours = [e for e in self._worded if e.keyed.scheme.cipher == cipher]
        start, stop = enciphered_lines(best.keyed, specimen)
        if probability > _SURE and stop - start <= specimen.printed.count("\n"):
            return Examination(specimen.trimmed(start, stop), self._model).solution()
        if probability > _SURE and (clear := clear_spans(best.keyed, specimen)):
            again = Examination(specimen.masked(clear), self._model)
            if again._worded and again._worded[0].evidence > best.evidence:
                return again.solution()
        weights = np.exp([(each.evidence - best.evidence) / _TEMPER for each in ours])
        share, *shares = (weights / weights.sum()).tolist()
        rivals = tuple(
            Alternative(plain_solution(each, specimen).plaintext, each.log_likelihood, its_share)
            for each, its_share in zip(others[:MAX_ALTERNATIVES], shares, strict=False)
            if its_share >= NEGLIGIBLE
        )
        scheme, reading = best.keyed.scheme, plain_solution(best, specimen)
        diagnosis = Diagnosis(
            cipher,
            findings.of_key(best.keyed, probability > 0.5),
            index,
            scheme.period,
            best.keyed.name.keyword,
            scheme.is_reversed,
            reading.plaintext,
            tuple(reading.gibberish),
            rivals,
        )
        firm = key_probability(best.keyed, len(reading.odd_words))
        confidence, warning = probability * min(share, firm) * reading.confidence, ""
        if probability < 0.5:
            warning = findings.doubt(specimen, cipher)
        elif firm < 0.5:
            warning = findings.of_depth(best.keyed)
        elif reading.unexplained:
            confidence, warning = confidence * _MARRED, gibberish_warning(reading)
        elif scheme.stride.slips:
            confidence, warning = confidence * _MARRED, findings.of_slips(scheme.stride)
        elif warning := findings.of_cribs(specimen.puzzle.cribs, reading.plaintext, scheme.model):
            confidence /= 2
        elif specimen.puzzle.clues:
            warning = findings.UNUSED_CLUE
        found = self._as_solution(diagnosis, scheme.model, best.log_likelihood, confidence, warning)
        return replace(found, odd_words=reading.odd_words)

    def _as_solution(
        self, found: Diagnosis, model: Model, log_likelihood: float, confidence: float, warning: str
    ) -> Solution:
        puzzle = self._specimen.puzzle
        nothing = Reading(Key(UNKNOWN * len(puzzle.ciphertext.symbols)), log_likelihood, 1.0)
        return Solution(puzzle, model.language, (nothing,), confidence, warning, diagnosis=found)


def _fits_anything(found: Solution) -> bool:
    """Whether a homophonic search failed where a key is so free that it reads noise as well."""
    puzzle, counts = found.puzzle, found.puzzle.ciphertext.counts
    has_words = puzzle.ciphertext.template.count(" ") * _LONG_WORD > counts.sum()
    is_unaided = not (puzzle.cribs or (has_words and puzzle.ciphertext.spacing is Spacing.WORDS))
    return is_unaided and found.log_odds < 0 and is_sparse(puzzle.ciphertext)
