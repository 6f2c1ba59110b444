"""A result to share, which gives away no letter of the puzzle."""

from cryptotui.game.coach.advice import hints_taken
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.game.rules.state import Kind

FIRST_TRY, SECOND_THOUGHTS, HINTED, GIVEN = "🟩", "🟨", "🟦", "⬜"
ROW = 10
OWN = (Kind.GUESS, Kind.PENCIL, Kind.KEYWORD)
HELPED = {Kind.REVEAL: HINTED, Kind.WORD: HINTED}


def clock_face(seconds: float) -> str:
    """`02:41`, or `1:02:41`."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute:02}:{second:02}"


def result(game: Game, timed: bool = True) -> str:
    """How a finished game ended, in a few words."""
    time = f" in {clock_face(game.seconds)}" if timed else ""
    return {
        Outcome.UNAIDED: f"Solved{time}, unaided",
        Outcome.HINTED: f"Solved{time}, with {hints_taken(game.hints)}",
        Outcome.AUTOSOLVED: "Solved by autosolve",
        Outcome.GAVE_UP: "Gave up",
    }[game.outcome]


def share_text(game: Game, heading: str) -> str:
    """The result, and a square for each symbol in the order in which it was last filled."""
    save = game.save()
    squares: dict[int, str] = {}
    for move, before in zip(save.moves[: save.index], game.history, strict=False):
        for symbol, guess in enumerate(before.after(move).guesses):
            if guess and guess != before.guesses[symbol]:
                own = SECOND_THOUGHTS if squares.pop(symbol, None) else FIRST_TRY
                squares[symbol] = own if move.kind in OWN else HELPED.get(move.kind, GIVEN)
    marks = list(squares.values())
    rows = ["".join(marks[start : start + ROW]) for start in range(0, len(marks), ROW)]
    return "\n".join([f"cryptotui · {heading}" if heading else "cryptotui", result(game), *rows])
