"""A frame of autosolve in plain words: what was tried, what came of it, and why that matters."""

from collections.abc import Mapping
from typing import NamedTuple

from cryptotui.game.autosolve.frames import Attempt, FinalChoice, Standing, Start, Sweeping, Trade
from cryptotui.game.autosolve.playback import Playback
from cryptotui.game.autosolve.stops import Idea
from cryptotui.game.coach.advice import counted, symbol_name, written
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.key import BREAK, MARKS, Assignment, Key
from cryptotui.solver.replay import Proposal, Replay, Sweep
from cryptotui.solver.solution import percent
from cryptotui.tutor.wording import name_of

UP, DOWN, DROPPED, TRADED = "▲", "▼", "×", "↕"
CAPTIONS = {
    Idea.SCORE: "The score says how much the text looks like {language}. Higher is better.",
    Idea.UPHILL: "A change that raises the score is always kept.",
    Idea.REJECTION: "Most changes lower the score, and are dropped. The show skips those.",
    Idea.DOWNHILL: "A few bad changes are kept by chance: that is the way out of a dead end.",
    Idea.TRADE: "Hot chains take more risks and roam. Good keys go cold, to be refined.",
    None: "Better keys are always kept, and worse ones sometimes. → shows every try.",
}


class Account(NamedTuple):
    """Two lines about a frame. The second begins with `sign`, if there is one."""

    deed: str
    outcome: str
    sign: str = ""


def account(
    playback: Playback, ciphertext: Ciphertext, start: Mapping[int, str], word: range | None
) -> Account:
    """`start` is the player's letters. `word` is the cells of a word move, if they are known."""
    frame, replay = playback.frame, playback.replay
    match frame.event:
        case Start():
            return _opening(replay, ciphertext, start)
        case Attempt() | Trade() if playback.is_blur:
            return _tally(frame.standing)
        case Attempt(proposal, before):
            cipher = f"cipher {written(ciphertext, word)}" if word else "a cipher word"
            return Account(_deed(proposal, before, ciphertext, cipher), *_verdict(proposal))
        case Trade() as trade:
            return _trade(trade)
        case Sweeping():
            assert replay.sweep
            return _sweeping(replay.sweep, frame.swept)
        case FinalChoice(move):
            return _choice(move, replay, ciphertext)


def caption(playback: Playback, language: str) -> str:
    """The idea to take from this part of the show."""
    frame, sweep = playback.frame, playback.replay.sweep
    if isinstance(frame.event, FinalChoice):
        return "This is a choice among readings, and not a step of the search."
    if not (frame.swept and sweep):
        return CAPTIONS[playback.idea].format(language=language)
    if sweep.alone:
        return "The chains found no good key here, so a beam search starts from nothing."
    if sweep.reopened:
        return "The chain judged only runs of letters. The beam mends its key by words."
    return "The chain judged only runs of letters. The beam finds where words end."


def arithmetic(proposal: Proposal) -> str:
    """The Metropolis rule, worked for one proposal."""
    if not proposal.is_legal:
        return ""
    side = "under" if proposal.accepted else "over"
    return (
        f"chance = min(1, exp({proposal.change:+.1f} / {degrees(proposal.temperature)})) = "
        f"{proposal.probability:.2g}; the draw, {proposal.draw:.2g}, is {side} it"
    )


def degrees(temperature: float) -> str:
    """A temperature, as it is always written."""
    return f"{temperature:.1f}"


def sign_of(proposal: Proposal) -> str:
    """The mark for what became of a proposal."""
    return DROPPED if not proposal.accepted else DOWN if proposal.change < 0 else UP


def _opening(replay: Replay, ciphertext: Ciphertext, start: Mapping[int, str]) -> Account:
    own = {symbol: letter for symbol, letter in start.items() if symbol not in replay.held}
    is_own = all(replay.start.letters[symbol] == letter for symbol, letter in own.items())
    chains = f"{len(replay.replicas.at(0))} chains start" if replay.replicas else "A chain starts"
    if not own:
        keys = "random keys" if replay.replicas else "a random key"
        deed = f"{chains} from {keys}. A key is a guess for every cipher letter."
    elif is_own:
        deed = f"{chains} from your letters, and random ones where you had none."
    else:
        deed = f"{chains} at random: that did better than starting from your letters."
    which = f"The board follows chain {replay.replicas.followed}. It" if replay.replicas else "It"
    if BREAK in replay.start.letters and replay.replicas:
        space = symbol_name(ciphertext, replay.start.letters.index(BREAK))
        return Account(deed, f"{which} takes cipher {space} for the space, and tries changes.")
    if replay.held:
        fixed = counted(len(replay.held), "known letter")
        return Account(deed, f"{which} holds {fixed}, and tries changes.")
    return Account(deed, f"{which} tries one small change after another.")


def _tally(standing: Standing) -> Account:
    dropped = standing.step - standing.accepted
    return Account(
        "Fast forward, through swap after swap. Space pauses, and → takes one step.",
        f"So far {standing.accepted:,} were kept, {DOWN} {standing.downhill:,} of them downhill, "
        f"and {dropped:,} were dropped.",
    )


def _deed(proposal: Proposal, before: Key, ciphertext: Ciphertext, cipher_word: str) -> str:
    if proposal.word:
        changes = f", changing {counted(len(proposal.move), 'letter')} of the key"
        return f"Try a word: {cipher_word} as {proposal.word}{changes * bool(proposal.move)}."
    if not proposal.move:
        return "Try a swap that changes no letter of the text."
    told = [
        f"cipher {symbol_name(ciphertext, symbol)} as {_named(letter)} "
        f"(was {_named(before.letters[symbol])})"
        for symbol, letter in proposal.move
    ]
    if len(told) == 1:
        return f"Try a swap with an unused letter: {told[0]}."
    return f"Try a swap: {', '.join(told)}."


def _named(letter: str) -> str:
    return "a mark" if letter in MARKS else name_of(letter)


def _verdict(proposal: Proposal) -> tuple[str, str]:
    size = f"{abs(proposal.change):.1f}"
    heat, odds = degrees(proposal.temperature), percent(proposal.probability)
    chance = f"At temperature {heat} its chance was {odds}."
    if not proposal.is_legal:
        text = "Dropped: it is nothing new, or the puzzle's rules forbid it."
    elif not proposal.accepted:
        text = f"Worse by {size}, so it is dropped. {chance}"
    elif proposal.change < 0:
        text = f"Downhill: worse by {size}, yet kept. {chance}"
    elif proposal.change:
        text = f"The score is better by {size}, so it is kept."
    else:
        text = "The score is no worse, so it is kept."
    return text, sign_of(proposal)


def _trade(trade: Trade) -> Account:
    ours, theirs, cools = trade.ours, trade.theirs, trade.cools
    deed = (
        f"Chain {ours.chain} trades places with chain {theirs.chain}, and "
        f"{'cools' if cools else 'warms'} from {degrees(ours.temperature)} "
        f"to {degrees(theirs.temperature)}."
    )
    colder = ours.chain if cools else theirs.chain
    if trade.is_earned:
        return Account(deed, f"Chain {colder} scores higher, so it gets the colder place.", TRADED)
    return Account(
        deed, f"Chain {colder} scores lower, but wins the colder place by chance.", TRADED
    )


def _sweeping(sweep: Sweep, swept: int) -> Account:
    choosing = ", choosing letters" * bool(sweep.reopened)
    return Account(
        f"Beam search: it reads the text as words, from left to right{choosing}.",
        f"It keeps the best {sweep.width:,} ways to read the first {counted(swept, 'letter')}, "
        "and drops the rest.",
    )


def _choice(move: tuple[Assignment, ...], replay: Replay, ciphertext: Ciphertext) -> Account:
    if replay.replicas is None:
        return Account(
            "The run is over, and the chain goes back to the best key that it passed.",
            f"That changes {counted(len(move), 'letter')} of the key.",
        )
    told = [f"cipher {symbol_name(ciphertext, s)} as {_named(letter)}" for s, letter in move]
    return Account(
        "Last, the solver compares all the good readings that it met, more carefully.",
        f"It prefers {', '.join(told)}."
        if 0 < len(told) <= 3
        else f"It prefers one that differs in {counted(len(move), 'letter')} of the key.",
    )
