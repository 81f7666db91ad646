"""Whether any position could show a view that came from outside."""

from collections import Counter
from random import Random

from game.engine.bout import cards_on, uncovered
from game.engine.faults import Malformed
from game.engine.json_fields import check_in_deck
from game.engine.position import BOUT_LIMIT
from game.engine.seat_view import SeatView, imagine
from game.engine.seating import player_at
from game.engine.variants import HAND_SIZE


def check_view(view: SeatView) -> None:
    """Raises Malformed."""
    _check_cards(view)
    _check_table(view)
    _check_seating(view)
    if view.legal and list(view.legal) != imagine(view, Random(0)).legal():
        raise Malformed("'legal' is not the list of moves that the rules allow here")


def _check_cards(view: SeatView) -> None:
    others = (card for seat, cards in enumerate(view.shown) if seat != view.seat for card in cards)
    placed = Counter([*view.hand, *others, *view.discard, *cards_on(view.table)])
    check_in_deck([*placed, view.trump], view.rules.deck)
    if view.stock:
        placed[view.trump] += 1
    if doubled := [card for card, count in placed.items() if count > 1]:
        raise Malformed(f"{doubled[0]} is in two places")
    if view.stock < 0 or view.opponent < len(view.known):
        raise Malformed("'stock' is negative, or 'opponent' is less than the cards in 'known'")
    total = len(view.hand) + view.opponent + view.stock + len(view.discard) + len(cards_on(view.table))
    if total != view.rules.deck:
        raise Malformed(f"the cards add up to {total}, not {view.rules.deck}")
    if view.stock > view.rules.deck - view.rules.seats * HAND_SIZE:
        raise Malformed("'stock' is larger than any deal leaves")
    if view.rules.seats == 2 and view.stock <= 1 and len(view.known) < view.opponent:
        raise Malformed("'known' must be the opponent's whole hand once 'stock' is 0 or 1")


def _check_table(view: SeatView) -> None:
    for card, cover in view.table:
        if cover and not cover.beats(card, view.trump.suit):
            raise Malformed(f"on the table, {cover} does not cover {card}")
    defending = view.seat == view.defender
    if len(view.table) > BOUT_LIMIT:
        raise Malformed(f"the table holds more than {BOUT_LIMIT} attacking cards")
    if len(uncovered(view.table)) > view.counts[view.defender]:
        raise Malformed("the table holds more uncovered cards than the defender's hand")
    if view.taking and not (view.rules.after_take and uncovered(view.table)):
        raise Malformed("'taking' needs the rule 'after_take' and an uncovered card")
    if view.legal and defending and (view.taking or not uncovered(view.table)):
        raise Malformed("the defender has moves, but nothing to answer")
    if view.legal and not defending and view.table and not (view.taking or view.rules.throw_in):
        raise Malformed("the attacker has moves, but these rules allow no throwing in")


def _check_seating(view: SeatView) -> None:
    if view.counts[view.seat] != len(view.hand) or not view.shown[view.seat] <= view.hand:
        raise Malformed("this seat's entries in 'counts' and 'shown' do not fit 'hand'")
    if any(len(cards) > count for cards, count in zip(view.shown, view.counts, strict=True)):
        raise Malformed("a seat has more cards in 'shown' than in 'counts'")
    gone = [seat for together in view.out for seat in together]
    if len(set(gone)) < len(gone) or any(view.counts[seat] for seat in gone) or (gone and view.stock):
        raise Malformed("'out' names a seat twice, or one that could still play")
    if not view.legal:
        return
    roles = (player_at(view.rules, view.out, view.place), player_at(view.rules, view.out, view.place + 1))
    stands_in = view.place != view.attacker and not view.rules.teams
    if roles != (view.attacker, view.defender) or view.attacker == view.defender or stands_in:
        raise Malformed("'attacker', 'defender' and 'place' do not fit the seats that are still in the game")
    everyone = view.taking or (view.table and not uncovered(view.table))
    asked = view.throwers if everyone else [view.attacker]
    if view.seat not in asked and not (view.table and view.seat == view.defender):
        raise Malformed("this seat has moves, but cannot be asked here")
