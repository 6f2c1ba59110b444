"""The tutor's walks: their length, their long words, their speed, and the truth of their odds.

    python tests/benchmarks/hints.py [FILE...] [--lang CODE] [--blind STEM]

A file is a pack with answers, or JSON lines with `ciphertext` and `plaintext`. With none, it
measures the shipped packs. `--blind` writes one step from each of 100 puzzles as a question, to
STEM.questions, and the letters to STEM.answers; `--mark` then scores STEM.replies against those.
"""

import argparse
import json
from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from time import process_time

from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack, shipped_packs
from cryptotui.formats.reader import read_puzzle
from cryptotui.game.coach.coach import Coach
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import Kind, Move
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import MARK, Spacing
from cryptotui.puzzle.key import Key
from cryptotui.tutor.slot import LONG_WORD
from cryptotui.tutor.step import Technique
from cryptotui.tutor.tutor import Tutor
from cryptotui.tutor.wording import GAP

BANDS = (0.45, 0.6, 0.75, 0.9, 0.97)
QUESTIONS = 100


def puzzles_in(path, lang):
    if path.suffix != ".jsonl":
        return list(open_pack(path))
    cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [puzzle for case in cases if (puzzle := answered(case, lang))]


def answered(case, lang):
    """The puzzle with its key, unless the two texts do not line up."""
    try:
        puzzle = read_puzzle(case["ciphertext"])
    except InputError:
        return None
    ids = puzzle.ciphertext.ids[puzzle.ciphertext.ids != MARK].tolist()
    plain = load_model(lang).alphabet.only_letters(case["plaintext"])
    pairs = sorted(set(zip(ids, plain, strict=False)))
    if len(ids) != len(plain) or len(pairs) != len(puzzle.ciphertext.symbols):
        return None
    return replace(puzzle, language=lang, answer=Key("".join(letter for _, letter in pairs)))


def walks(puzzle):
    """Each turn, with the letters known before it and the milliseconds that it took."""
    known, start = dict(puzzle.clues), process_time()
    for turn in Tutor(puzzle, load_model(puzzle.language)).walk(puzzle.answer):
        turn.step.tell()  # Putting it in words is part of the wait.
        yield turn, known, 1000 * (process_time() - start)
        known, start = known | turn.step.letters, process_time()


def asks_too_much(step, known):
    """Whether it fills a long word of which under half was known, other than by its repeats."""
    if step.technique in (Technique.PATTERN, Technique.CRIB):
        return False
    word = [symbol for symbol in step.word if isinstance(symbol, int)]
    whole = all(symbol in known or symbol in step.letters for symbol in word)
    return whole and len(word) >= LONG_WORD and 2 * sum(s in known for s in word) < len(word)


def measure(name, puzzles):
    lengths, times, long_words, techniques = [], [], 0, Counter()
    bands, by_technique = defaultdict(list), defaultdict(list)
    list(walks(puzzles[0]))
    for puzzle in puzzles:
        turns, tried = list(walks(puzzle)), set()
        lengths.append(len(turns))
        for (step, vetoed), known, milliseconds in turns:
            times.append(milliseconds)
            techniques[step.technique] += 1
            long_words += asks_too_much(step, known)
            # The odds are tested on the first choice, before the veto, and on each guess once.
            first = (*vetoed, step)[0]
            if first.technique is not Technique.TRIAL and tuple(first.letters.items()) not in tried:
                tried.add(tuple(first.letters.items()))
                bands[bisect(BANDS, first.chance)].append((first.chance, not vetoed))
                by_technique[first.technique].append((first.chance, not vetoed))
    steps = sum(lengths)
    print(
        f"{name}: {len(puzzles)} puzzles; steps {median(lengths):g} (median), "
        f"{mean(n <= 15 for n in lengths):.0%} within 15; long words {long_words / steps:.1%}; "
        f"trials {techniques[Technique.TRIAL] / steps:.1%}; "
        f"ms {median(times):.1f} (median), {quantiles(times, n=100)[-1]:.0f} (99%), "
        f"{max(times):.0f} (most)"
    )
    print("  said → right:", ", ".join(calibration(bands[band]) for band in sorted(bands)))
    return {t: (count / steps, by_technique[t]) for t, count in techniques.most_common()}


def calibration(guesses):
    said, right = zip(*guesses, strict=True)
    return f"{mean(said):.0%} → {mean(right):.0%} ({len(said)})"


def question(puzzle, rng):
    """The board at a random step of the walk, the first two presses, and the letters meant."""
    _, known, _ = rng.choice(list(walks(puzzle)))
    coach, text = Coach(Game(puzzle), load_model(puzzle.language)), puzzle.ciphertext
    coach.game.play(Move.of(Kind.GUESS, known))
    first, second = (coach.hint(puzzle.answer).text for _ in range(2))
    coach.hint(puzzle.answer)
    filled = {s: guess for s, guess in enumerate(coach.game.state.guesses) if s not in known}
    board = {
        "cipher": text.read(text.symbols),
        "so_far": text.read([known.get(symbol, GAP) for symbol in range(len(text.symbols))]),
        "word_breaks": text.spacing is Spacing.WORDS,
    }
    letters = {text.symbols[symbol]: guess for symbol, guess in filled.items() if guess}
    return board | {"first_press": first, "second_press": second}, letters


def set_blind(puzzles, stem, seed):
    rng = Random(seed)
    asked = [question(puzzle, rng) for puzzle in rng.sample(puzzles, QUESTIONS)]
    for suffix, rows in zip(("questions", "answers"), zip(*asked, strict=True), strict=True):
        lines = (json.dumps({"n": n, suffix[:-1]: row}) + "\n" for n, row in enumerate(rows, 1))
        Path(f"{stem}.{suffix}").write_text("".join(lines))


def mark_blind(stem):
    """A reply, in the form of an answer, is right if it has every letter of the step."""
    answers, replies = (
        {row["n"]: row["answer"] for row in map(json.loads, path.read_text().splitlines())}
        for path in (Path(f"{stem}.answers"), Path(f"{stem}.replies"))
    )
    missed = [n for n, letters in answers.items() if not letters.items() <= replies[n].items()]
    print(f"{len(answers) - len(missed)} of {len(answers)} right; missed {missed}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--techniques", action="store_true", help="list each technique's figures")
    parser.add_argument("--blind", metavar="STEM")
    parser.add_argument("--mark", metavar="STEM")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.mark:
        return mark_blind(options.mark)
    sets = {path.stem: puzzles_in(path, options.lang) for path in options.files or shipped_packs()}
    if options.blind:
        return set_blind([p for some in sets.values() for p in some], options.blind, options.seed)
    for name, puzzles in sets.items():
        for technique, (share, guesses) in measure(name, puzzles).items():
            if options.techniques:
                print(f"  {technique:<22}{share:>6.1%}  {calibration(guesses) if guesses else ''}")
    return None


if __name__ == "__main__":
    main()
