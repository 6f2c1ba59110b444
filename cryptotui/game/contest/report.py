"""Rounds in words: for the screen, the command line and a friend."""

from cryptotui.game.contest.history import PastRound
from cryptotui.game.contest.round import Round, RoundProgress
from cryptotui.game.progress.share import clock_face
from cryptotui.phrasing import counted
from cryptotui.setter.exam.questions import UNTITLED
from cryptotui.setter.exam.rules import tie_break_order


def caveats(progress: RoundProgress) -> list[str]:
    """Why a score may not compare with one from a single sitting."""
    remarks = []
    if progress.breaks:
        remarks.append(
            f"{counted(progress.breaks, 'break')}, {clock_face(progress.away)} off the clock"
        )
    if progress.is_repeat:
        remarks.append("not a first try")
    return remarks


def sums(round_: Round) -> str:
    """What a score is made of."""
    score, passed_at = round_.score(), round_.progress.passed_at
    earned = sum(marking.points for marking in score.markings)
    parts = [f"{earned:,} of {round_.exam.points:,} points"]
    if passed_at is not None:
        parts.append(f"{score.timed:,} timed bonus at {clock_face(passed_at)}")
    if score.special:
        parts.append(f"{score.special} special bonus")
    return " + ".join(parts)


def share_text(round_: Round) -> str:
    """A result that gives away no letter, with the code for whoever would beat it."""
    exam, score, progress = round_.exam, round_.score(), round_.progress
    squares = "".join(
        "🟩" if marking.points == question.terms.points else "🟨" if marking.points else "⬜"
        for question, marking in zip(exam.questions, score.markings, strict=True)
    )
    ranked = (score.markings[at] for at in tie_break_order([q.terms for q in exam.questions]))
    errors = " ".join(str(each.errors) if each.is_attempted else "–" for each in ranked)
    used = f"{clock_face(progress.seconds)} of {exam.minutes} minutes"
    lines = [
        f"cryptotui contest · {exam.title}",
        f"{squares} {score.total:,}",
        sums(round_),
        " · ".join([used, *caveats(progress)]),
        f"To break a tie, errors from the most valuable question down: {errors}",
    ]
    if exam.code:
        lines.append(f"Play it: cryptotui contest {exam.code}")
    return "\n".join(lines)


def title_column(title: str) -> str:
    """A round's title for a list: on one line, and padded to the longest of the usual ones."""
    return " ".join(title.split()).ljust(len(UNTITLED))


def summary(past: PastRound) -> str:
    """A line of the list of scores."""
    if past.score is None:
        outcome = f"unfinished, {clock_face(60 * past.minutes - past.progress.seconds)} left"
    else:
        outcome = f"{past.score:>5,} in {clock_face(past.progress.seconds)}"
    remarks = "  ".join(filter(None, [outcome, *caveats(past.progress), past.code]))
    return f"{past.day}  {title_column(past.title)}  {remarks}"
