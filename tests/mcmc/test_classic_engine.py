import pickle
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.reader import read_puzzle
from cryptotui.language.alphabet import ENGLISH
from cryptotui.mcmc.classic.engine import MIN_CAP, ClassicEngine
from cryptotui.mcmc.trace import trace
from cryptotui.puzzle.ciphertext import UPPER, Ciphertext, Spacing
from cryptotui.puzzle.key import UNKNOWN
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.encipher import Cipher, encipher
from cryptotui.solver.engine import Task, finish
from tests.solver.ciphers import SENTENCES

FORMATS = Path(__file__).parents[1] / "data/formats"
ANSWERS = {path.stem: path.read_text("utf-8").strip() for path in sorted(FORMATS.glob("*.answer"))}
HAMLET = open_pack("puzzles/hamlet.txt")[0]
PAGE = " ".join(SENTENCES)[:2000]


def solve(puzzle, engine=None, **task):
    return finish((engine or ClassicEngine()).search(Task(puzzle, **task)))


def sample(name):
    return open_pack(FORMATS / f"{name}.txt")[0]


def likeness(text, answer):
    return sum(map(str.__eq__, text, answer)) / len(answer)


def test_the_shipped_passage_is_the_published_one():
    assert HAMLET.ciphertext.read(HAMLET.answer.letters) == ANSWERS["hamlet"]


@pytest.mark.parametrize("seed", range(3))
def test_on_hamlet_it_comes_close_and_misses_and_says_so(seed):
    solution = solve(HAMLET, seed=seed)
    assert 0.8 < likeness(solution.plaintext, ANSWERS["hamlet"]) < 1
    assert solution.log_likelihood > ClassicEngine().score(ANSWERS["hamlet"])
    assert solution.confidence < 0.3
    assert "too short" in solution.warning


def test_on_two_thousand_characters_it_usually_succeeds():
    puzzle = encipher(PAGE, ENGLISH, Cipher(), Random(0))
    solutions = [solve(puzzle, ClassicEngine(proposals=20_000), seed=seed) for seed in range(35)]
    right = [solution for solution in solutions if solution.best.key == puzzle.answer]
    assert len(right) > len(solutions) / 2
    assert all(solution.confidence > 0.5 and not solution.warning for solution in right)
    wrong = [solution for solution in solutions if solution not in right]
    stuck = [
        solution
        for solution in wrong
        if likeness(solution.best.key.letters, puzzle.answer.letters) < 0.5
    ]
    assert all(solution.confidence < 0.5 for solution in wrong)
    assert stuck
    assert all("false peak" in solution.warning for solution in stuck)


def test_shuffled_letters_get_no_confidence():
    shuffled = "".join(Random(0).sample(PAGE, len(PAGE)))
    solution = solve(
        encipher(shuffled, ENGLISH, Cipher(), Random(0)), ClassicEngine(proposals=9000)
    )
    assert solution.confidence < 0.01
    assert "no simple substitution" in solution.warning


@pytest.mark.parametrize("name", ["hamlet_27", "note_all_symbols"])
def test_the_key_covers_an_enciphered_space(name):
    solution = solve(sample(name), ClassicEngine(proposals=30_000, restarts=9))
    assert likeness(solution.plaintext.lower(), ANSWERS[name]) > 0.8


@pytest.mark.parametrize("marks", ["", ".", ".,"])
@pytest.mark.parametrize("lacking", ["", "ZQ"])
def test_enciphered_punctuation_is_not_read_as_rare_letters(marks, lacking):
    sentences = [text for text in SENTENCES if set(lacking).isdisjoint(text)]
    plain = re.sub(f"[^A-Z {marks}]", "", " ".join(sentences))
    symbols = tuple(sorted(set(plain)))
    ids = np.array([symbols.index(cell) for cell in plain], np.int16)
    puzzle = Puzzle(Ciphertext(symbols, ids, UPPER * len(ids), Spacing.ENCIPHERED))
    solution = solve(puzzle, ClassicEngine(proposals=20_000, restarts=9))
    assert solution.plaintext == re.sub("[.,]", UNKNOWN, plain)


@pytest.mark.parametrize(
    "name", ["cryptoquote", "ctf_flag", "aca_patristocrat", "note_all_symbols"]
)
def test_the_log_likelihood_is_the_score_of_the_plaintext(name):
    solution = solve(sample(name), ClassicEngine(proposals=3000))
    assert solution.log_likelihood == pytest.approx(ClassicEngine().score(solution.plaintext))


def test_it_stops_at_whichever_limit_comes_first():
    def accepted_and_proposals(**limits):
        solution = solve(HAMLET, ClassicEngine(**limits), record=True)
        return len(list(trace(solution))) - 1, solution.steps

    assert accepted_and_proposals()[0] == 2000
    assert accepted_and_proposals(accepted=7, proposals=10**6)[0] == 7
    assert accepted_and_proposals(accepted=2000, proposals=50)[1] == 50
    accepted, proposals = accepted_and_proposals(proposals=70_000)
    assert (accepted > 2000, proposals) == (True, 70_000)


def test_a_chain_that_accepts_nothing_ends_at_the_cap_and_its_replay_stays_small():
    puzzle = encipher(f"{PAGE} QUIZ {PAGE}", ENGLISH, Cipher(), Random(0))
    solution = solve(puzzle, record=True)
    assert solution.steps == MIN_CAP
    assert solution.replay.proposals[MIN_CAP - 1].step == MIN_CAP
    assert len(pickle.dumps(solution.replay)) < 500_000


def test_restarts_escape_false_peaks_and_are_counted():
    puzzle = sample("aca_patristocrat")
    singles = [solve(puzzle, ClassicEngine(proposals=5000), seed=seed) for seed in range(10)]
    restarted = solve(puzzle, ClassicEngine(proposals=5000, restarts=9))
    assert len({solution.plaintext for solution in singles}) > 3
    assert restarted.log_likelihood > min(single.log_likelihood for single in singles) + 1
    assert (restarted.runs, restarted.steps) == (10, 50_000)
    assert 1 <= restarted.agreeing < 10
    assert all(solution.warning and solution.confidence < 0.1 for solution in [*singles, restarted])


@pytest.mark.parametrize("name", ["hamlet", "note_all_symbols"])
def test_the_replay_leads_to_the_solution(name):
    solution = solve(sample(name), ClassicEngine(proposals=10_000, restarts=2), record=True)
    proposals, key = list(solution.replay.proposals), solution.replay.start
    for proposal in proposals:
        key = key.after(proposal.move) if proposal.accepted else key
    assert (key, solution.best.key) == (solution.replay.reached, solution.replay.final)
    assert max(p.log_likelihood for p in proposals) == pytest.approx(solution.log_likelihood)
    assert [p.step for p in proposals] == list(range(1, 10_001))
    assert solution.replay.proposals[::-997] == proposals[::-997]
    assert list(solution.replay.proposals.accepted()) == [p for p in proposals if p.accepted]


def test_one_seed_gives_one_answer_recorded_or_not():
    engine = ClassicEngine(proposals=400)
    assert solve(HAMLET, engine).readings == solve(HAMLET, engine, record=True).readings
    assert solve(HAMLET, engine).readings != solve(HAMLET, engine, seed=1).readings


def test_clues_fixed_letters_and_the_no_self_rule_hold_at_every_step():
    puzzle = replace(HAMLET, clues={0: "Z"}, no_self=True)
    solution = solve(puzzle, ClassicEngine(proposals=3000), fixed={1: "X"}, record=True)
    key = solution.replay.start
    for proposal in solution.replay.proposals:
        key = key.after(proposal.move) if proposal.accepted else key
        assert key.letters[:2] == "ZX"
        assert not any(map(str.__eq__, key.letters, puzzle.ciphertext.symbols))


def test_it_starts_from_the_letters_that_it_is_given():
    start = dict(enumerate(HAMLET.answer.letters))
    assert solve(HAMLET, start=start, record=True).replay.start == HAMLET.answer


def test_a_key_with_nothing_left_to_swap_is_returned_at_once():
    puzzle = encipher("The quick brown fox jumps over a lazy dog", ENGLISH, Cipher(), Random(0))
    solution = solve(puzzle, fixed=dict(enumerate(puzzle.answer.letters[:-1])), record=True)
    assert (solution.best.key, solution.steps) == (puzzle.answer, 0)
    assert not solution.replay.proposals


def test_contradictory_letters_are_refused():
    with pytest.raises(InputError, match="contradict"):
        solve(HAMLET, fixed={0: "E", 1: "E"})


def test_a_crib_is_placed():
    text = (FORMATS / "hamlet.txt").read_text()
    puzzle = read_puzzle(text, ReadOptions(cribs=("TROUBLES",)))
    assert "TROUBLES" not in solve(HAMLET, ClassicEngine(proposals=100)).plaintext
    assert " TROUBLES " in solve(puzzle, ClassicEngine(proposals=100)).plaintext
    with pytest.raises(InputError, match="fits nowhere"):
        solve(replace(HAMLET, cribs=("TROUBLES", "ZZZ")))


def test_a_crib_with_too_many_places_to_try_is_not_dropped_in_silence(monkeypatch):
    for module in ("puzzle.cribs", "mcmc.classic.pilot_runs"):
        monkeypatch.setattr(f"cryptotui.{module}.MOST_PLACEMENTS", 3)
    task = Task(replace(HAMLET, cribs=("ZEBRA",)))
    assert "ZEBRA" in finish(ClassicEngine(restarts=9).search(task)).warning
