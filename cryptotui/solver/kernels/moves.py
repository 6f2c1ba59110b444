"""Proposals: each turns the key on trial, a copy of a replica's, into a neighbour of it."""

import numpy as np

from cryptotui.language.tables import RARE
from cryptotui.solver.kernels.chains import TRIAL, Chains, Rules
from cryptotui.solver.kernels.intrinsics import bit_count, integer, minimum
from cryptotui.solver.kernels.jit import hot, inline, inner
from cryptotui.solver.kernels.lookup import bit
from cryptotui.solver.kernels.rng import Rng, below, uniform
from cryptotui.solver.kernels.words import WordText

NO_PLACE = np.uint64(0)
"""The places that a move changed, if it came to nothing or broke the rules."""
NO_WORD = -1

WORD_MOVE_SHARE = 0.3
# Most word moves look only at the commoner entries of a pattern, which is three times as quick.
COMMON_ENTRIES, COMMON_SHARE = 1500, 0.75
# In UNITs: what an entry pays to change a letter of another word that is in the dictionary, at
# most, and to take such a letter for itself. An unknown word's letters are nearly free.
SUPPORT, THEFT, UNKNOWN_SHARE = 18, 24, 0.15
FORBIDDEN = 1000
"""A cost that no entry's rarity reaches, and that 24 letters can add up within 16 bits."""


@hot
def swap(rules: Rules, chains: Chains, one: int, other: int) -> np.uint64:
    """Exchange the letters of two places, and return the set of them."""
    letter, other_letter = chains.keys[TRIAL, one], chains.keys[TRIAL, other]
    if not (rules.allowed[one, other_letter] and rules.allowed[other, letter]):
        return NO_PLACE
    chains.keys[TRIAL, one], chains.keys[TRIAL, other] = other_letter, letter
    return bit(one) | bit(other)


@hot
def random_swap(rules: Rules, chains: Chains, rng: Rng) -> np.uint64:
    """Swap a symbol's letter with that of any other place. The proposal is symmetric."""
    one, other = below(rng, rules.free_symbols), below(rng, len(rules.free) - 1)
    return swap(rules, chains, rules.free[one], rules.free[other + (other >= one)])


@inner
def force_word(text: WordText, rules: Rules, chains: Chains, number: int, entry: int) -> np.uint64:
    """Swap letters until a cipher word reads as an entry, and return the places changed."""
    word, places = text.words[number], len(rules.allowed)
    changed = NO_PLACE
    for cell in range(word["start"], word["end"]):
        place = text.cells[cell]
        letter = text.dictionary.spellings[cell - word["start"], entry]
        if place < places and chains.keys[TRIAL, place] != letter:
            holder = 0
            while chains.keys[TRIAL, holder] != letter:
                holder += 1
            chains.keys[TRIAL, holder] = chains.keys[TRIAL, place]
            chains.keys[TRIAL, place] = letter
            changed |= bit(place) | bit(holder)
    for place in range(places):
        if not rules.allowed[place, chains.keys[TRIAL, place]]:
            return NO_PLACE
    return changed


@inline
def propose_for_words(
    text: WordText, rules: Rules, chains: Chains, row: int, rng: Rng
) -> tuple[np.uint64, int]:
    """A swap or a word move: the places that it changed, and the number of any word it forced."""
    if len(text.words) and uniform(rng) < WORD_MOVE_SHARE:
        number = below(rng, len(text.words))
        if chains.tokens[row, number] != RARE:  # A second draw favours words that need help.
            number = below(rng, len(text.words))
        if text.words[number]["last_entry"] > text.words[number]["first_entry"]:
            entry = _draw_entry(text, rules, chains, row, number, rng)
            return force_word(text, rules, chains, number, entry), number
    return random_swap(rules, chains, rng), NO_WORD


@inline
def _draw_entry(
    text: WordText, rules: Rules, chains: Chains, row: int, number: int, rng: Rng
) -> int:
    """Draw a reading for a cipher word: a likely one, that upsets few other good words."""
    support = SUPPORT * (0.1 + uniform(rng))
    weigh_supports(text, chains, row, number, integer(support), integer(support * UNKNOWN_SHARE))
    limit = COMMON_ENTRIES if uniform(rng) < COMMON_SHARE else len(text.entry_costs)
    count = cost_entries(text, rules, chains, row, number, THEFT, limit)
    # The least of cost plus Gumbel noise is a draw that falls off exponentially with cost.
    costs, noise = text.entry_costs, text.noise[below(rng, len(text.noise) - count) :]
    best = np.int32(2**31 - 1)
    for entry in range(count):
        ranked = np.int32(costs[entry] + noise[entry]) << np.int32(16)
        best = minimum(best, np.int32(ranked | np.int32(entry)))
    return integer(text.words[number]["first_entry"] + (best & 0xFFFF))


@inner
def weigh_supports(
    text: WordText, chains: Chains, row: int, number: int, known: int, unknown: int
) -> None:
    """Give each place a support for each of its cells in the other words, known or unknown."""
    text.supports[:] = 0
    for other in range(len(text.words)):
        if other != number:
            support = unknown if chains.tokens[row, other] == RARE else known
            for cell in range(text.words[other]["start"], text.words[other]["end"]):
                text.supports[text.cells[cell]] += support


@inner
def cost_entries(
    text: WordText, rules: Rules, chains: Chains, row: int, number: int, theft: int, limit: int
) -> int:
    """Cost up to `limit` entries for a cipher word, and return how many that was.

    An entry pays for its rarity, the support of each place whose letter it changes, and `theft`
    for each letter that it takes from a place outside the word with that much support.
    """
    word, dictionary, costs = text.words[number], text.dictionary, text.entry_costs
    first = word["first_entry"]
    count = minimum(word["last_entry"] - first, limit)
    taken = np.uint32(0)
    for place in range(rules.symbols):
        if not word["places"] & bit(place) and text.supports[place] >= theft:
            taken = np.uint32(taken | bit(chains.keys[row, place] & 31))
    rarities, letter_sets = dictionary.entry_costs[first:], dictionary.letter_sets[first:]
    for entry in range(count):
        thefts = bit_count(np.uint32(letter_sets[entry] & taken))
        costs[entry] = rarities[entry] + np.int16(theft) * np.int16(thefts)
    seen = NO_PLACE
    for cell in range(word["start"], word["end"]):
        place = text.cells[cell]
        if text.supports[place] and not seen & bit(place):
            seen |= bit(place)
            letter, support = (
                chains.keys[row, place],
                np.int16(minimum(text.supports[place], FORBIDDEN)),
            )
            column = dictionary.spellings[cell - word["start"], first:]
            for entry in range(count):
                costs[entry] += support if column[entry] != letter else np.int16(0)
    return integer(count)
