"""What word breaks do for the meter, the word lists and the hints, and how keywords are found.

    python -m tests.benchmarks.tools SET.jsonl [--puzzles N]

Each line of the set is an object whose `plaintext` has its spaces. It is enciphered afresh.
"""

import argparse
import json
import re
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random
from statistics import mean

from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.analysis.keyword import ONE_KEYWORD, keywords_of
from cryptotui.game.coach.coach import Coach
from cryptotui.game.coach.word_breaks import TrueBreaks
from cryptotui.game.coach.word_list import words_at
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import BLANK, Kind, Move, State
from cryptotui.language.model import load_model
from cryptotui.puzzle.keying import Keying
from cryptotui.setter.alphabets import keyed
from cryptotui.setter.encipher import Cipher, encipher
from cryptotui.tutor.techniques.keyword import keyword_runs
from cryptotui.tutor.tutor import Tutor

SHARES = (0.0, 0.5, 1.0)
TRIALS = 5
MODEL = load_model()


def dealt(words, rng, **cipher):
    puzzle = encipher(" ".join(words), MODEL.language, Cipher(**cipher), rng)
    return replace(puzzle, wording="", notes=())


def half_solved(puzzle, edges, share, rng):
    """Whether the meter prefers a right letter, and whether a word's list has it, and first."""
    analysis, key = Analysis(puzzle, MODEL), puzzle.answer.letters
    for _ in range(TRIALS):
        *filled, symbol = rng.sample(range(len(key)), len(key) // 2 + 1)
        guesses = [letter if at in filled else BLANK for at, letter in enumerate(key)]
        breaks = frozenset(cell for cell in edges[1:-1] if rng.random() < share)
        wrong = rng.choice(sorted(set(MODEL.alphabet.letters) - {*guesses, key[symbol]}))
        scores = [
            analysis.score(State((*guesses[:symbol], c, *guesses[symbol + 1 :]), breaks=breaks))
            for c in (key[symbol], wrong)
        ]
        yield "meter prefers the right letter", scores[0] > scores[1]
        start, stop = rng.choice(list(pairwise(edges)))
        word = puzzle.ciphertext.read(key)[start:stop]
        fits = words_at(start, puzzle, analysis, State(tuple(guesses), breaks=breaks), 9)
        yield "word is first in its list", [fit.text for fit in fits[:1]] == [word]
        yield "word is in its list", word in [fit.text for fit in fits]


def hinted(puzzle, edges, share, rng):
    """For each hint from an empty board to the end, whether it was a last resort."""
    coach = Coach(Game(puzzle), MODEL)
    marked = [cell for cell in edges[1:-1] if rng.random() < share]
    coach.game.play(Move.of(Kind.DIVIDE, dict.fromkeys(marked, " ")))
    while not coach.solved:
        first, _, _ = (coach.hint(puzzle.answer) for _ in range(3))
        yield "hint is trial and error", first.text.startswith("Trial")


def judged(puzzle, edges):
    truth = TrueBreaks(puzzle, MODEL, puzzle.answer)
    wrong = truth.wrong(range(1, edges[-1]))
    for cell in range(1, edges[-1]):
        yield f"{'right' if cell in edges else 'wrong'} break is called wrong", cell in wrong


def k3_hints(words, others, rng):
    """The odds that the keyword hint gives in a K3 key with two thirds known, and its record."""
    try:
        puzzle = dealt(words, rng, keying=Keying.K3, keywords=(max(others, key=len),))
    except ValueError:
        return
    pairs = list(enumerate(puzzle.answer.letters))
    known = dict(rng.sample(pairs, 2 * len(pairs) // 3))
    for step in keyword_runs(Tutor(puzzle, MODEL).position(known)):
        odds = "80% or more" if step.probability >= 0.8 else "under 80%"
        yield f"K3 hint is right, at odds of {odds}", step.agrees(puzzle.answer)


def recovered(words, others, rng):
    """Keywords are words of other texts: one, or two run together, which no dictionary has."""
    long = [word for word in others if len(word) >= 5] or others
    kinds = {"word": rng.choice(long), "phrase": "".join(others[:2]), "shuffled": ""}
    for kind, keyword in kinds.items():
        keying = rng.choice(ONE_KEYWORD) if keyword else Keying.RANDOM
        try:
            puzzle = dealt(words, rng, keying=keying, keywords=(keyword,) * bool(keyword))
        except ValueError:
            continue
        pasted = replace(puzzle, answer=None, keying=Keying.RANDOM, keywords=())
        found = keywords_of(pasted, puzzle.answer, MODEL)
        yield f"keyword, {kind}: named rightly", found == (keyword,)
        rows = {keyed(MODEL.alphabet, word) for word in (*found, keyword) if word}
        twin = found not in ((), (keyword,)) and bool(keyword) and len(rows) == 1
        yield f"keyword, {kind}: another word for the same alphabet", twin
        yield f"keyword, {kind}: named wrongly", found not in ((), (keyword,)) and not twin


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", type=Path)
    parser.add_argument("--puzzles", type=int, default=200)
    options, rng, tally = parser.parse_args(), Random(0), defaultdict(list)
    lines = options.set.read_text(encoding="utf-8").splitlines()[: options.puzzles]
    plain = (json.loads(line)["plaintext"].upper().replace("'", "") for line in lines)
    texts = [re.findall("[A-Z]+", text) for text in plain]
    for others, words in pairwise([texts[-1], *texts]):
        puzzle, edges = dealt(words, rng, spaces=False), [0, *accumulate(map(len, words))]
        results = [*judged(puzzle, edges), *recovered(words, others, rng)]
        results += k3_hints(words, others, rng)
        for share in SHARES:
            trials = *half_solved(puzzle, edges, share, rng), *hinted(puzzle, edges, share, rng)
            results += [(f"{name}, {share:.0%} of breaks marked", met) for name, met in trials]
        for name, met in results:
            tally[name].append(met)
    for name, results in sorted(tally.items()):
        print(f"{mean(results):6.1%} of {len(results):6,}  {name}")


if __name__ == "__main__":
    main()
