"""A frame of a Gibbs chain in plain words."""

from cryptotui.game.autosolve.draws import chance_of, odds_of
from cryptotui.game.autosolve.frames import Attempt, FinalChoice
from cryptotui.game.coach.advice import symbol_name
from cryptotui.phrasing import counted
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.solver.replay import Proposal, Rounds
from cryptotui.solver.solution import percent


def draw_told(attempt: Attempt, ciphertext: Ciphertext, full: bool) -> tuple[str, str]:
    """What is drawn for, and what comes up."""
    draw = attempt.proposal
    ((symbol, letter),) = draw.move
    had, name = attempt.before.letters[symbol], symbol_name(ciphertext, symbol)
    favourite, best = next(iter(odds_of(draw).items()))
    outcome = f"{letter} comes up, at {percent(chance_of(draw))}."
    if not full:
        return f"Draw a letter for cipher {name}.", outcome
    if favourite != letter:
        outcome += f" The favourite was {favourite}, at {percent(best)}."
    if draw.accepted:
        way = "falls" if draw.change < 0 else "rises"
        outcome += f" The score {way} by {abs(draw.change):.1f}."
    else:
        outcome += " Nothing changes."
    return f"Draw a letter for cipher {name} (was {had}), with all the others held still.", outcome


def rounds_told(rounds: Rounds, step: int) -> tuple[str, str]:
    """Words that stay still while the draws go by."""
    count, size = rounds.drawn.shape
    return (
        f"Fast forward: round {(step - 1) // size + 1:,} of {count:,}.",
        f"Each round redraws {counted(size, 'symbol')}, one by one.",
    )


def mending_told(choice: FinalChoice, full: bool) -> tuple[str, str]:
    """The change from the chain's last key to the solver's."""
    why = "This is no draw: the chain weighs runs of letters, and the solver then whole words."
    return f"Reading it as words changes {counted(len(choice.move), 'symbol')}.", why * full


def draw_arithmetic(draw: Proposal, had: str) -> str:
    """The Gibbs rule, worked for the letter that came up against the one that it replaces."""
    letter, heat = draw.move[0].letter, f"{draw.temperature:.1f}"
    if not draw.accepted:
        return f"each letter's chance is in proportion to exp(its score / {heat})"
    ratio = chance_of(draw) / max(odds_of(draw)[had], 1e-30)
    digits = "0f" if 10 <= ratio < 1e6 else "2g"
    sums = f"exp({draw.change:+.1f} / {heat}) = {ratio:,.{digits}}"
    return f"chance of {letter} / chance of {had} = {sums}"
