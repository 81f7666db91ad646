"""Cards and moves as integers: bit `card` of a mask is set when the card is in it.

A deck of fewer than 52 has its missing cards in the discard. From the low bits up, a move is the cards that
leave the hand, the verb, and the card being covered or shown.
"""

from game.ai.compiler import inlined

CARDS = 52
ALL = (1 << CARDS) - 1
SPADES = ALL // 15  # one bit of every rank; shifted left, any other suit
HAND = 6

ATTACK, BEAT, TRANSFER, TAKE, PASS, SHOW = range(6)
VERB_SHIFT, TARGET_SHIFT = CARDS, CARDS + 3
MAX_MOVES = 256  # the widest choice that play can bring, a lead from nearly all of 52 cards, has under 200

# The rules as flags. SWITCHES maps each boolean field of `Rules`; CROWDED means more than two hands in play.
THROW_IN, TRANSFERS, AFTER_TAKE, FIRST_FIVE, DRAW_IN_TURN, TEAMS, NEIGHBOURS = (1 << bit for bit in range(7))
SHORT_DECK, LONG_DECK, CROWDED = (1 << bit for bit in range(7, 10))
SHOW_TRUMP, NO_FIRST_TRANSFER, SPADES_ONLY = (1 << bit for bit in range(10, 13))
# These two come and go within a game: a trump has been shown, and NO_FIRST_TRANSFER is in force. Both matter
# only while a transfer is possible, so the next cover or take clears them.
SHOWN, FIRST_BOUT = 1 << 13, 1 << 14
SWITCHES = {
    "throw_in": THROW_IN,
    "transfer": TRANSFERS,
    "after_take": AFTER_TAKE,
    "first_five": FIRST_FIVE,
    "draw_in_turn": DRAW_IN_TURN,
    "teams": TEAMS,
    "neighbours": NEIGHBOURS,
    "show_trump": SHOW_TRUMP,
    "no_first_transfer": NO_FIRST_TRANSFER | FIRST_BOUT,
    "spades_only": SPADES_ONLY,
    "diamonds": 0,  # it changes the deal alone
}
# One hex digit for each rank, from the ace down.
GRADES_24, GRADES_36, GRADES_52 = 0x8765310000000, 0x8765432100000, 0x8765433221100


@inlined
def missing_cards(rules: int) -> int:
    """Return the cards that this deck lacks."""
    return 0 if rules & LONG_DECK else (1 << CARDS - (24 if rules & SHORT_DECK else 36)) - 1


@inlined
def grade(card: int, rules: int) -> int:
    """Scale a rank to 0..8 within its deck, so that what is learnt with one deck suits the others."""
    grades = GRADES_52 if rules & LONG_DECK else GRADES_24 if rules & SHORT_DECK else GRADES_36
    return grades >> (card & ~3) & 15


@inlined
def worth(card: int, trump: int, rules: int) -> int:
    """Return a card's strength, from 0 for the lowest plain card to 17 for the ace of trumps."""
    return grade(card, rules) + (0 if (card ^ trump) & 3 else 9)


@inlined
def suit_of(card: int) -> int:
    return SPADES << (card & 3)


@inlined
def rank_of(card: int) -> int:
    return 15 << (card & ~3)


@inlined
def higher(card: int) -> int:
    """Return the higher cards of this card's suit."""
    return suit_of(card) & -2 << card


@inlined
def untrumpable(trump: int, rules: int) -> int:
    """Return the cards that only a higher one of their own suit covers."""
    return suit_of(trump) | (SPADES if rules & SPADES_ONLY else 0)


@inlined
def covers(card: int, trump: int, rules: int) -> int:
    return higher(card) | (0 if untrumpable(trump, rules) >> card & 1 else suit_of(trump))


@inlined
def ranks_in(cards: int) -> int:
    """Return every card that shares a rank with one of these."""
    cards |= cards >> 2
    return ((cards | cards >> 1) & SPADES) * 15


@inlined
def verb_of(move: int) -> int:
    return move >> VERB_SHIFT & 7


@inlined
def hands_over(move: int) -> bool:
    return verb_of(move) == TRANSFER or verb_of(move) == SHOW


@inlined
def revealed_by(move: int) -> int:
    """Return the cards that a move lays or shows."""
    return 1 << (move >> TARGET_SHIFT) if verb_of(move) == SHOW else move & ALL


@inlined
def rules_after(rules: int, move: int) -> int:
    if verb_of(move) == SHOW:
        return rules | SHOWN
    return rules & ~(SHOWN | FIRST_BOUT) if verb_of(move) == BEAT or verb_of(move) == TAKE else rules


@inlined
def uncovered_after(uncovered: int, move: int) -> int:
    return uncovered ^ 1 << (move >> TARGET_SHIFT) if verb_of(move) == BEAT else uncovered | move & ALL


@inlined
def mix_bits(bits: int) -> int:
    """Hash an integer, spreading any change over all 64 bits."""
    bits = (bits ^ bits >> 32 & 0xFFFFFFFF) * 0x2545F4914F6CDD1D
    bits = (bits ^ bits >> 29 & 0x7FFFFFFFF) * 0x5851F42D4C957F2D
    return bits ^ bits >> 32 & 0xFFFFFFFF
