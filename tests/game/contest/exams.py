"""A small test, and a clock that moves only when it is told to."""

from dataclasses import replace
from random import Random

from cryptotui.game.contest.exam import Exam
from cryptotui.game.rules.state import Kind, Move
from cryptotui.language.alphabet import ENGLISH
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.terms import Bonus, Terms
from cryptotui.setter.encipher import Cipher, encipher

TEXTS = (
    "The kettle sings when the water boils.",
    "A brown horse walked under the old bridge.",
    "Nothing in the attic is worth the climb.",
)


def question(text=TEXTS[0], points=250, bonus=Bonus.NONE, keyword=""):
    cipher = Cipher(Keying.K1, (keyword,)) if keyword else Cipher()
    puzzle = encipher(text, ENGLISH, cipher, Random(1))
    return replace(puzzle, terms=Terms(points, bonus, bool(keyword)))


def small_exam(minutes=20):
    questions = [
        question(TEXTS[0], 200, Bonus.TIMED),
        question(TEXTS[1], 400, Bonus.SPECIAL, "harbour"),
        question(TEXTS[2], 300, Bonus.SPECIAL),
    ]
    return Exam("Club night", questions, minutes)


def fill(round_, index, but=""):
    """Enter the right letters of a question, except these."""
    letters = round_.exam.questions[index].answer.letters
    right = {symbol: letter for symbol, letter in enumerate(letters) if letter not in but}
    round_.games[index].play(Move.of(Kind.GUESS, right))


class Watch:
    def __init__(self):
        self.time = 1_800_000_000.0

    def __call__(self):
        return self.time

    def run(self, round_, seconds):
        for _ in range(seconds):
            self.time += 1
            round_.tick()
