"""Imagined deals: the cards that a seat cannot see, placed as the belief's odds say."""

from game.ai.belief import hidden_count, unseen_cards
from game.ai.bitboards import CARDS, HAND
from game.ai.compiler import Floats, Ints, compiled, count, stack_floats, stack_ints
from game.ai.kernel import MAX_SEATS, SEATS, SEEN, TRUMP, State
from game.ai.sampling import shuffle_into, uniform

WAYS = (CARDS + 1) * (HAND + 1)
SWAPS = 12  # tried for each unseen card


@compiled
def count_ways(odds: Floats, ways: Floats) -> None:
    """ways[n * (HAND + 1) + k] is the total odds of all hands of k cards among the lowest n."""
    ways[: HAND + 1] = 0
    for card in range(CARDS + 1):
        ways[card * (HAND + 1)] = 1
    for card in range(CARDS):
        below = ways[card * (HAND + 1) :]
        for held in range(1, HAND + 1):
            below[HAND + 1 + held] = below[held] + odds[card] * below[held - 1]


@compiled
def _hand_at(odds: Floats, size: int, quantile: float) -> int:
    """One hand, drawn exactly. Evenly spread quantiles give evenly spread hands."""
    ways, hand = stack_floats(WAYS), 0
    count_ways(odds, ways)
    for card in range(CARDS - 1, -1, -1):
        without = ways[card * (HAND + 1) + size] / ways[(card + 1) * (HAND + 1) + size]
        if not size or not odds[card]:
            continue
        if quantile < without or without >= 1:
            quantile /= without
        else:
            hand, size, quantile = hand | 1 << card, size - 1, (quantile - without) / (1 - without)
    return hand


@compiled
def _swap_by_odds(cards: Ints, holders: Ints, odds: Floats, rng: Ints) -> None:
    """The Metropolis walk: several hands have no cheap exact draw."""
    for _ in range(SWAPS * len(cards)):
        one, other = int(uniform(rng) * len(cards)), int(uniform(rng) * len(cards))
        here, there = odds[holders[one] * CARDS :], odds[holders[other] * CARDS :]
        if uniform(rng) * here[cards[one]] * there[cards[other]] < here[cards[other]] * there[cards[one]]:
            cards[one], cards[other] = cards[other], cards[one]


@compiled
def deal_world(state: State, seat: int, odds: Floats, quantile: float, rng: Ints, deck: Ints) -> None:
    """Deal anew the cards that this seat cannot see, into the state's hands and the deck."""
    unseen, cards, holders = unseen_cards(state, seat), stack_ints(CARDS), stack_ints(CARDS)
    held = 0
    holders[:] = MAX_SEATS
    for holder in range(state[SEATS]):
        if holder != seat:
            size = hidden_count(state, holder)
            holders[held : held + size] = holder
            state[holder] &= state[SEEN]
            held += size
    if held and holders[0] != holders[held - 1]:
        shuffle_into(cards, unseen, rng)
        _swap_by_odds(cards[: count(unseen)], holders, odds, rng)
        for index in range(held):
            state[holders[index]] |= 1 << cards[index]
            unseen ^= 1 << cards[index]
    elif held:
        hand = _hand_at(odds[holders[0] * CARDS :], held, quantile)
        state[holders[0]] |= hand
        unseen ^= hand
    deck[0] = state[TRUMP]
    shuffle_into(deck[1:], unseen, rng)
