"""A frame of autosolve in plain words: what was tried, what came of it, and why that matters.

A show that is playing has time for few words. The full account is for one that is paused.
"""

from collections.abc import Mapping
from typing import NamedTuple

from cryptotui.game.autosolve.draw_narration import (
    draw_arithmetic,
    draw_told,
    mending_told,
    rounds_told,
)
from cryptotui.game.autosolve.frames import Attempt, FinalChoice, Standing, Start, Sweeping, Trade
from cryptotui.game.autosolve.playback import Playback
from cryptotui.game.autosolve.stops import Idea
from cryptotui.game.coach.advice import symbol_name, written
from cryptotui.phrasing import counted
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.key import BREAK, MARKS, Assignment, Key
from cryptotui.solver.replay import Proposal, Replay, Sweep
from cryptotui.solver.solution import percent
from cryptotui.tutor.decency import is_decent
from cryptotui.tutor.wording import name_of

UP, DOWN, DROPPED, TRADED, SAME = "▲", "▼", "×", "↕", "="
CAPTIONS = {
    Idea.SCORE: "The more like {language}, the higher the score.",
    Idea.UPHILL: "A key that scores better is always kept.",
    Idea.REJECTION: "Most tries are dropped. The show skips them.",
    Idea.DOWNHILL: "Keeping some worse keys escapes dead ends.",
    Idea.TRADE: "Hotter chains keep worse keys more often.",
    Idea.ODDS: "Letters that read well get good odds.",
    Idea.OUTSIDER: "Outsiders sometimes win, which escapes dead ends.",
    Idea.SHARPENING: "When the neighbours fit, the odds are sharp.",
    Idea.COOLING: "Cooling sharpens the odds, until the key sets.",
    None: "Better keys are always kept, and worse ones sometimes. → shows every try.",
}

GIBBS = "Gibbs sampling: each symbol's letter is drawn by its odds. → shows every draw."


class Account(NamedTuple):
    """Two lines about a frame. The second begins with `sign`, if there is one."""

    deed: str
    outcome: str
    sign: str = ""


def account(
    playback: Playback, ciphertext: Ciphertext, start: Mapping[int, str], word: range | None
) -> Account:
    """`start` is the player's letters. `word` is the cells of a word move, if they are known."""
    frame, replay, full = playback.frame, playback.replay, playback.paused
    match frame.event:
        case Start():
            return _opening(replay, ciphertext, start, full)
        case Attempt() if (rounds := replay.proposals.rounds) and playback.is_blur:
            return Account(*rounds_told(rounds, frame.standing.step))
        case Attempt(proposal) if proposal.odds:
            return Account(*draw_told(frame.event, ciphertext, full), sign_of(proposal))
        case FinalChoice() if replay.proposals.rounds:
            return Account(*mending_told(frame.event, full))
        case Attempt() | Trade() if playback.is_blur:
            return _tally(frame.standing)
        case Attempt(proposal, before):
            cipher = f"cipher {written(ciphertext, word)}" if word else "a cipher word"
            if full:
                deed, outcome = _deed(proposal, before, ciphertext, cipher), _verdict(proposal)
            else:
                deed, outcome = _brief_deed(proposal, ciphertext, cipher), _brief_verdict(proposal)
            return Account(deed, outcome, sign_of(proposal))
        case Trade() as trade:
            return _trade(trade) if full else _brief_trade(trade)
        case Sweeping():
            assert replay.sweep
            return _sweeping(replay.sweep, full or replay.sweep.alone)
        case FinalChoice(move):
            return _choice(move, replay, ciphertext, full)


def caption(playback: Playback, language: str) -> str:
    """The idea to take from this part of the show."""
    frame, sweep = playback.frame, playback.replay.sweep
    is_gibbs = playback.replay.proposals.rounds is not None
    if isinstance(frame.event, FinalChoice) and is_gibbs:
        return "Last, the solver checks the key against words."
    if isinstance(frame.event, FinalChoice):
        return "Last comes a choice among the readings found."
    if is_gibbs and playback.idea is None:
        return GIBBS
    if not (frame.swept and sweep):
        return CAPTIONS[playback.idea].format(language=language)
    if sweep.alone:
        return "The chains found no good key here, so a beam search starts from nothing."
    if sweep.reopened:
        return "Now a beam search mends the key, by reading whole words."
    return "Now a beam search finds the word breaks."


def arithmetic(proposal: Proposal, before: Key) -> str:
    """The Metropolis rule, or the Gibbs rule, worked for one proposal."""
    if proposal.odds:
        return draw_arithmetic(proposal, before.letters[proposal.move[0].symbol])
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
    if proposal.odds and not proposal.accepted:
        return SAME
    return DROPPED if not proposal.accepted else DOWN if proposal.change < 0 else UP


def word_tried(proposal: Proposal) -> str:
    """The word of a word move. The sampler knows coarse ones too, which are not spelled out."""
    return proposal.word if is_decent(proposal.word) else "another word"


def _opening(
    replay: Replay, ciphertext: Ciphertext, start: Mapping[int, str], full: bool
) -> Account:
    own = {symbol: letter for symbol, letter in start.items() if symbol not in replay.held}
    is_own = all(replay.start.letters[symbol] == letter for symbol, letter in own.items())
    if replicas := replay.replicas:
        chains, keys = f"{len(replicas.at(0))} searches, or chains, start", "random keys"
        board = f"The board replays the winner, chain {replicas.followed}"
    else:
        chains, keys = "One search, or chain, starts", "a random key"
        board = "It tries one small change after another"
    if replay.proposals.rounds:
        chains, board = "A search starts", "It redraws one symbol at a time"
    if not own:
        deed, more = f"{chains} from {keys}.", " A key guesses every letter."
    elif is_own:
        deed, more = f"{chains} from your letters.", " Any others are random."
    else:
        deed, more = f"{chains} at random.", " That beat starting from your letters."
    if BREAK in replay.start.letters and replicas:
        space = symbol_name(ciphertext, replay.start.letters.index(BREAK))
        board += f", with cipher {space} as the space"
    elif replay.held:
        board += f", with {counted(len(replay.held), 'letter')} given"
    return Account(deed + more * full, f"{board}.")


def _tally(standing: Standing) -> Account:
    dropped = standing.step - standing.accepted
    return Account(
        "Fast forward.",
        f"Tries: {standing.accepted:,} kept ({DOWN} {standing.downhill:,} worse), "
        f"{dropped:,} dropped.",
    )


def _brief_deed(proposal: Proposal, ciphertext: Ciphertext, cipher_word: str) -> str:
    if proposal.word:
        return f"Try a word: {cipher_word} as {word_tried(proposal)}."
    if not proposal.move:
        return "Try a swap of unused letters."
    kind = "a swap" if len(proposal.move) > 1 else "an unused letter"
    return f"Try {kind}: {_readings(proposal.move, ciphertext)}."


def _readings(move: tuple[Assignment, ...], ciphertext: Ciphertext) -> str:
    told = (f"{symbol_name(ciphertext, symbol)} as {_named(letter)}" for symbol, letter in move)
    return f"cipher {', '.join(told)}"


def _deed(proposal: Proposal, before: Key, ciphertext: Ciphertext, cipher_word: str) -> str:
    if proposal.word:
        count = len(proposal.move)
        changes = f", changing {counted(count, 'letter')} of the key" if count else ""
        return f"Try a word: {cipher_word} as {word_tried(proposal)}{changes}."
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


def _size(change: float) -> str:
    return f"{abs(change):.1f}" if abs(change) >= 0.1 else "<0.1"


def _brief_verdict(proposal: Proposal) -> str:
    size = _size(proposal.change)
    if not proposal.is_legal:
        return "Dropped."
    if not proposal.accepted:
        return f"Worse by {size}: dropped."
    if proposal.change < 0:
        return f"Worse by {size}, yet kept by chance."
    return f"Better by {size}: kept." if proposal.change else "No worse: kept."


def _verdict(proposal: Proposal) -> str:
    size = _size(proposal.change)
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
    return text


def _brief_trade(trade: Trade) -> Account:
    if not trade.lead:
        why = "They score the same."
    elif trade.lead > 0:
        why = "The better key goes colder."
    else:
        why = "The worse key goes colder, by chance."
    deed = f"Chains {trade.ours.chain} and {trade.theirs.chain} trade temperatures."
    return Account(deed, why, TRADED)


def _trade(trade: Trade) -> Account:
    ours, theirs, cools = trade.ours, trade.theirs, trade.cools
    deed = (
        f"Chain {ours.chain} trades temperatures with chain {theirs.chain}, and "
        f"{'cools' if cools else 'warms'} from {degrees(ours.temperature)} "
        f"to {degrees(theirs.temperature)}."
    )
    colder = ours.chain if cools else theirs.chain
    if not trade.lead:
        return Account(deed, "They score the same, and then a trade is always made.", TRADED)
    if trade.lead > 0:
        return Account(deed, f"Chain {colder} scores higher, so it gets the colder place.", TRADED)
    return Account(
        deed, f"Chain {colder} scores lower, but wins the colder place by chance.", TRADED
    )


def _sweeping(sweep: Sweep, full: bool) -> Account:
    if not full:
        return Account(f"Reading left to right, keeping the best {sweep.width:,}.", "")
    choosing = ", choosing letters" if sweep.reopened else ""
    return Account(
        f"Beam search: it reads the text as words, from left to right{choosing}.",
        f"After each letter it keeps up to {sweep.width:,} readings, and drops the rest.",
    )


def _choice(
    move: tuple[Assignment, ...], replay: Replay, ciphertext: Ciphertext, full: bool
) -> Account:
    letters = counted(len(move), "letter")
    if replay.replicas is None:
        deed, more = "The chain goes back to its best key.", f"That changes {letters} of the key."
    else:
        change = _readings(move, ciphertext) if 0 < len(move) <= 3 else f"to change {letters}"
        deed = f"The solver prefers {change}."
        more = "This is no step of the search: it compared its best readings more carefully."
    return Account(deed, more * full)
