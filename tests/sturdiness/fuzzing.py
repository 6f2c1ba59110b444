"""Mangled files for the reader and the importers, under caps on time and memory.

    python -m tests.sturdiness.fuzzing reader --minutes 10 --keep faults

An input is a sample after a few random edits. Some are tried twice more with one stretch repeated,
to see how the time grows. A fault is any exception but InputError, a broken cap, or time that grows
much faster than the input. A seed fixes the input.
"""

import argparse
import csv
import io
import json
import resource
import signal
import tempfile
import time
import traceback
import warnings
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack, shipped_packs
from cryptotui.formats.options import CIPHERS, DEFAULTS, Script
from cryptotui.formats.pack.write import write_pack, write_puzzle
from cryptotui.formats.reader import read_puzzle
from cryptotui.game.contest.exam import Exam
from cryptotui.game.contest.lineups import LINEUPS, deal_exam
from cryptotui.game.contest.round import Round
from cryptotui.game.imports.importing import import_file
from cryptotui.game.imports.keeping import Imports
from cryptotui.game.imports.puzzles import pack_of
from cryptotui.game.progress.records import fingerprint
from cryptotui.game.rules.game import Game
from cryptotui.mcmc import Matrix
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.spoilers import fair_notes
from cryptotui.setter import worksheet
from cryptotui.setter.exam.questions import briefing, is_exam

DATA = Path(__file__).parents[1] / "data"
SENTENCES = (DATA / "sentences.txt").read_text(encoding="utf-8").splitlines()[:12]
MOST_SECONDS, MOST_BYTES = 10, 3 << 30
SHORT, LONG = 8_000, 64_000
"""Characters of a repeated stretch."""
TOO_STEEP, NOTICEABLE = 3 * LONG / SHORT, 0.4
"""The ratio of their times that is a fault, once the longer takes so many seconds."""
PUZZLES_OPENED = 5

PIECES = [
    *" \n\t\r\0\x0c\x1b\x85\xa0\u2028\u200d\u202e\ufeff\u0301\ufe0f",
    *"\"'`\\/|,;:.-–—_=*#%&@?!()[]{}<>+~^$·«»…",
    *"aAzZñÑßẞİıǆŉﬁΣςЖ語٣²½Ⅷ①０09🙂",
    *("\n\n", "\r\n", "\n%\n", "\n== ", "\n  ", " -- ", "\n1. ", '""', "\\n", "\\ud83d", "👩‍👩‍👧"),
    *("-1", "1e999", "1e-999", "1e308", "nan", "-inf", "9" * 30, "9" * 5000, "0x", "1-99999999"),
    *("null", "true", "[]", "{}", "&amp;", "&#0;", "<br>", "<a ", "http://", "flag{", "space"),
    *("Clue: ", " equals ", "X=E", "contains the word ", "starts with ", "K2 [95] (", "Answer: "),
]
OPTIONS = {
    "spacing": list(Spacing),
    "script": list(Script),
    "cipher": CIPHERS,
    "as_is": [True],
    "no_self": [True],
    "cipher_lines": [range(1, 2), range(2, 5)],
    "clues": [("X=E",), ("A=space", "17=T"), ("QV=ß",)],
    "cribs": [("the",), ("a b",), ("ñ",)],
}


@cache
def puzzle_samples():
    files = sorted([*DATA.glob("formats/*.txt"), *DATA.glob("reported/*.txt")])
    pastes = [path.read_text(encoding="utf-8")[:3000] for path in files]
    packs = [path.read_text(encoding="utf-8") for path in shipped_packs()]
    packs = ["\n== ".join(pack.split("\n== ")[:3]) for pack in packs]
    questions = deal_exam(LINEUPS[-1]).questions
    packs += [write_pack(questions[:3]), *map(write_puzzle, questions)]
    return [(".txt", text) for text in pastes + packs * 2]


@cache
def quotation_samples():
    rows = [{"id": n, "quote": text, "author": "A. Cook"} for n, text in enumerate(SENTENCES)]
    credited = [f'"{text}" — A. Cook, Sayings (1900)' for text in SENTENCES]
    samples = [
        (".json", json.dumps(rows, indent=1)),
        (".json", json.dumps({"data": {"quotes": [{"text": r, "tags": ["a"]} for r in rows]}})),
        (".json", json.dumps({"A. Cook": SENTENCES})),
        (".jsonl", "\n".join(map(json.dumps, rows))),
        (".txt", "\n".join(f"{n}. {line}" for n, line in enumerate(credited, 1))),
        ("", "\n%\n".join(f"{text}\n\t\t-- A. Cook" for text in SENTENCES)),
        (".txt", "".join(f"A (B)\n- Your Highlight\n\n{s}\n==========\n" for s in SENTENCES)),
        (".txt", "Author: A. Cook\n*** START OF A BOOK ***\n\nI.\n\n" + " ".join(SENTENCES)),
        puzzle_samples()[0],
        puzzle_samples()[-1],
    ]
    for suffix, delimiter in (".csv", ","), (".csv", ";"), (".tsv", "\t"), (".txt", "|"):
        table = [rows[0].keys(), *(row.values() for row in rows)]
        samples += [(suffix, _delimited(table[start:], delimiter)) for start in (0, 1)]
    return samples


@cache
def matrix_samples():
    rng, samples = Random(0), []
    for labels in "AB", "abcd ", "0123", "ABCDEFGHIJKLMNOPQRSTUVWXYZ ":
        for delimiter, form in (",", "{}"), (";", "0,{}"), ("\t", "-{}.5"), (" ", "{}e-3"):
            body = [[form.format(rng.randrange(999)) for _ in labels] for _ in labels]
            named = [[label, *row] for label, row in zip(labels, body, strict=True)]
            tables = body, [labels, *body], [["", *labels], *named]
            samples += [(".csv", _delimited(table, delimiter)) for table in tables]
    return samples


def _delimited(rows, delimiter):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def open_puzzles(path, rng):
    """All that the game, a worksheet and a contest do with a file, short of solving it."""
    names = rng.sample(sorted(OPTIONS), rng.choice([0, 0, 0, 1, 2]))
    pack = open_pack(path, replace(DEFAULTS, **{name: rng.choice(OPTIONS[name]) for name in names}))
    for index in range(min(len(pack), PUZZLES_OPENED)):
        with suppress(InputError):
            puzzle = pack[index]
            Game(puzzle), fair_notes(puzzle), briefing(puzzle), worksheet.question(puzzle, 1)
            if puzzle.answer:
                worksheet.answer(puzzle, 1, None)
            try:
                saved = read_puzzle(write_puzzle(puzzle))
            except InputError as error:
                raise AssertionError("a saved game would not reopen") from error
            assert fingerprint(saved.ciphertext) == fingerprint(puzzle.ciphertext)
    if is_exam([pack[0]]):
        Round(Exam.of(pack)).score()


def import_quotations(path, rng):
    with tempfile.TemporaryDirectory() as folder:
        kept = import_file(path, Imports(Path(folder))).kept
        assert not kept.problem
        assert len(pack_of(kept)) == kept.count


def load_matrix(path, rng):
    Matrix.from_csv(path, rng.choice([None, None, "AB", "ABCD ", "0123"]))


TARGETS = {
    "reader": (puzzle_samples, open_puzzles),
    "quotations": (quotation_samples, import_quotations),
    "matrices": (matrix_samples, load_matrix),
}


def mangled(text, samples, rng):
    """`text` after a few edits."""
    for _ in range(rng.choice([0, 1, 1, 2, 4, 12])):
        before, stretch, after = _cut(text, rng)
        other = rng.choice(samples)[1]
        piece, line = rng.choice(PIECES), rng.choice(other.splitlines())
        edits = [
            before + after,
            before + piece + after,
            before + piece + stretch + after,
            before + stretch * rng.randint(2, 5) + after,
            before + stretch.swapcase() + after,
            before + _cut(other, rng)[1] + after,
            before + after.replace("\n", f"\n{line}\n", 1),
            before + piece + "".join(after.partition("\n")[1:]),
            text.replace(stretch[:1] or " ", rng.choice([piece[:9], ""])),
            rng.choice([before, stretch, after]),
        ]
        text = rng.choice(edits)[:SHORT]
    return text


def _cut(text, rng):
    start = rng.randint(0, len(text))
    end = start + rng.choice([1, 1, 2, 5, 20, 200])
    return text[:start], text[start:end], text[end:]


def inputs(target, seed):
    """A file's suffix, and its bytes: once, or twice with a stretch repeated to two lengths."""
    rng, samples = Random(seed), TARGETS[target][0]()
    suffix, text = rng.choice(samples)
    texts = [text := mangled(text, samples, rng)]
    if rng.random() < 0.1:
        before, stretch, after = _cut(text, rng)
        unit = rng.choice([stretch, "".join(rng.choices(PIECES, k=rng.randint(1, 3)))]) or " "
        texts = [before + unit * (size // len(unit)) + after for size in (SHORT, LONG)]
    encoding = rng.choice(["utf-8"] * 12 + ["utf-8-sig", "utf-16", "cp1252"])
    return suffix, [text.encode(encoding, "replace") for text in texts]


def attempt(target, seed, suffix, data):
    """The seconds of CPU that it takes to accept `data`, or to refuse it."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        (path := Path(folder, f"input{suffix}")).write_bytes(data)
        start = time.process_time()
        with suppress(InputError):
            TARGETS[target][1](path, Random(seed))
        return time.process_time() - start


def fault_in(target, seed, suffix, files):
    """What went wrong, and where, or None."""
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        times = [attempt(target, seed, suffix, data) for data in files]
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1 - isinstance(error, TooSlowError)]
        return f"{type(error).__name__} at {place.filename}:{place.lineno}", traceback.format_exc()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    if times[-1] > max(NOTICEABLE, TOO_STEEP * times[0]):
        return f"Steep at seed {seed}", f"{times[0]:.2f} s, and then {times[-1]:.2f} s"
    return None


class TooSlowError(Exception):
    """Not a TimeoutError, which is an OSError and would pass for a file that cannot be read."""


def _interrupt(_signal, _frame):
    raise TooSlowError


def main():
    parser = argparse.ArgumentParser(description="Try to break what reads files.")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0, help="of the first input")
    parser.add_argument("--keep", type=Path, help="a folder for the first input of each fault")
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, _interrupt)
    faults, end = Counter(), time.monotonic() + 60 * arguments.minutes
    for seed in count(arguments.seed):
        if time.monotonic() > end:
            break
        suffix, files = inputs(arguments.target, seed)
        if fault := fault_in(arguments.target, seed, suffix, files):
            faults[fault[0]] += 1
            if faults[fault[0]] == 1:
                print(f"Seed {seed}: {fault[0]}\n{fault[1][-1500:]}", flush=True)
                if arguments.keep:
                    arguments.keep.mkdir(exist_ok=True)
                    (arguments.keep / f"{arguments.target}-{seed}{suffix}").write_bytes(files[-1])
    print(f"{seed - arguments.seed:,} inputs, {faults.total():,} faults")
    print(*(f"{times:8,} {fault}" for fault, times in faults.most_common()), sep="\n")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
