"""How Codebusters scores a test. docs/contests.md gives the sources."""

from collections.abc import Sequence

from cryptotui.puzzle.terms import Bonus, Terms

MINUTES = 50
FREE_ERRORS = 2
PENALTY = 100
BONUS_SECONDS = 600
BONUS_A_SECOND = 2
SPECIAL_BONUS = (0, 150, 400, 750)
"""By how many of the special bonus questions earned their full points."""


def free_errors(terms: Terms) -> int:
    """How many letters may be wrong at no cost."""
    return 0 if terms.asks_keyword else FREE_ERRORS


def points_earned(terms: Terms, errors: int, letters: int) -> int:
    """A question's score. An answer with no letter right earns nothing, however short it is."""
    if errors >= letters:
        return 0
    return max(terms.points - PENALTY * max(errors - free_errors(terms), 0), 0)


def timed_bonus(seconds: float) -> int:
    """For the timed question, if it was accepted so long after the start."""
    return BONUS_A_SECOND * max(BONUS_SECONDS - int(seconds), 0)


def tie_break_order(terms: Sequence[Terms]) -> list[int]:
    """The indexes of the questions, the most valuable first."""
    return sorted(range(len(terms)), key=lambda index: -terms[index].points)


def in_words(terms: Sequence[Terms]) -> list[str]:
    """The rules that bear on a test of these questions."""
    bonuses = [each.bonus for each in terms]
    rules = [
        f"Every wrong or missing letter is an error, each time that it occurs. {FREE_ERRORS} errors"
        f" in a question are free, and each further one costs {PENALTY} of its points."
    ]
    if any(each.asks_keyword for each in terms):
        rules.append("Where the keyword is asked for, it alone is marked, and no error is free.")
    if Bonus.TIMED in bonuses:
        rules.append(
            f"Have the timed question checked, as often as you like, in the first"
            f" {BONUS_SECONDS // 60} minutes. Passing earns {BONUS_A_SECOND} points for each"
            " second to spare."
        )
    if special := bonuses.count(Bonus.SPECIAL):
        counts = ("one", "two", "three")[:special]
        prizes = ", ".join(f"{SPECIAL_BONUS[n]} for {count}" for n, count in enumerate(counts, 1))
        rules.append(f"Full points on ★ questions earn a special bonus: {prizes}.")
    return rules
