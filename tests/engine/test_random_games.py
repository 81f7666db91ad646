"""What holds in every position of seeded random games, at random tables."""

import json
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.bout import cards_on, uncovered
from game.engine.cards import DECKS, FULL_DECK
from game.engine.link import link_of, record_of
from game.engine.moves import PASS, TAKE, Move, Verb, parse_move
from game.engine.record import Record, record_from_json, record_to_json
from game.engine.seat_view import imagine, view_of
from game.engine.variants import Rules, extras
from game.engine.view_json import view_from_json, view_to_json
from tests.games import BASIC_RULES, EVERY_TABLE, circling_game, random_game, random_tables

TABLES = [*BASIC_RULES, *random_tables(32)]
some_tables = pytest.mark.parametrize("rules", TABLES[::3], ids=str)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=30)


@st.composite
def records(draw):
    """A game at any table, dealt in any way, and cut short or given up anywhere."""
    rules = draw(st.sampled_from(BASIC_RULES) | st.sampled_from(EVERY_TABLE))
    seat, text = st.integers(0, rules.seats - 1), st.text(st.characters(codec="utf-8"), max_size=64)
    first, dealer = draw(st.none() | seat), draw(st.none() | seat) if rules.seats > 2 else None
    secret = draw(text | st.text("0123456789abcdef", min_size=32, max_size=32))
    record = Record.dealt(rules, secret, draw(text), first, dealer)
    record = replace(record, redeals=tuple(draw(st.lists(seat, max_size=3))))
    if draw(st.booleans()):
        deck = draw(st.permutations(record.deck).filter(lambda deck: deck[-1].suit in rules.trump_suits))
        record = Record(tuple(deck), rules, first, dealer=dealer)
    rng = Random(draw(st.integers(0, 1000)))
    for _ in range(draw(st.integers(0, 200))):
        record = record.then(rng.choice(record.legal)) if record.legal else record
    playing = record.legal and draw(st.booleans())
    return replace(record, resigned=record.replay().turn) if playing else record


@seeded
@given(records())
def test_a_record_survives_its_json_and_its_link(record):
    assert record_from_json(json.loads(json.dumps(record_to_json(record)))) == record
    assert record_of(link := link_of(record)) == record
    assert (link[0] == "1") == (not extras(record.rules))


@seeded
@given(
    st.sampled_from([Verb.ATTACK, Verb.TRANSFER]),
    st.lists(st.sampled_from(FULL_DECK), min_size=1, unique=True),
)
def test_a_move_is_read_in_any_order_and_case(verb, cards):
    assert parse_move(str(Move(verb, tuple(cards))).upper().replace(" T", " 10")) == (
        verb,
        tuple(sorted(cards)),
    )


@pytest.mark.parametrize("rules", TABLES, ids=str)
def test_no_card_is_lost_the_limits_hold_and_the_game_ends(rules):
    for seed in range(4):
        record = random_game(seed, rules)
        assert record.replay().losers is not None
        for position in record.positions:
            held = [card for hand in position.hands for card in hand]
            cards = [*held, *position.stock, *position.discard, *cards_on(position.table)]
            assert sorted(cards) == list(DECKS[rules.deck])
            assert len(position.table) <= (5 if rules.first_five and not position.discard else 6)
            assert len(uncovered(position.table)) <= len(position.hands[position.defender])
            assert position.table or not position.stock or min(map(len, position.hands)) >= 6
            assert not any(position.hands[seat] for together in position.out for seat in together)
            assert not rules.teams or (position.attacker - position.defender) % 2


@some_tables
def test_the_legal_moves_are_just_those_not_refused_in_the_order_of_their_spelling(rules):
    for position in random_game(0, rules).positions[::3]:
        hand = sorted(position.hands[position.turn])
        tried = {TAKE, PASS, *position.legal()}
        tried |= {Move(Verb.BEAT, (target, card)) for target in cards_on(position.table) for card in hand}
        for size in (1, 2, 3):
            tried |= {
                Move(verb, cards)
                for cards in combinations(hand, size)
                for verb in (Verb.ATTACK, Verb.TRANSFER)
            }
        assert position.legal() == sorted((move for move in tried if not position.refusal(move)), key=str)


@some_tables
def test_a_view_round_trips_and_an_imagined_position_shows_the_same_view(rules):
    rng = Random(0)
    for position in random_game(0, rules).positions[:-1:7]:
        for seat in {position.turn, rng.randrange(rules.seats)}:
            view = view_of(position, seat)
            read = view_from_json(json.loads(json.dumps(view_to_json(view))))
            assert (read, read.bouts) == (view, view.bouts)
            assert view_of(imagine(read, rng), seat) == view


@some_tables
def test_a_view_tells_the_same_of_the_table_at_any_number_of_seats(rules):
    for position in random_game(1, rules).positions:
        view = view_of(position, 1)
        for name in ("out", "defender", "place", "losers"):
            assert getattr(view, name) == getattr(position, name)
        assert view.counts == tuple(map(len, position.hands))
        assert all(shown <= hand for shown, hand in zip(view.shown, position.hands, strict=True))
        assert position.outcome is not None or (view.turn, view.throwers) == (
            position.turn,
            position.throwers,
        )


@some_tables
def test_swapping_cards_that_a_seat_cannot_see_leaves_its_view_unchanged(rules):
    rng, swaps = Random(0), 0
    for position in random_game(2, rules).positions:
        seat = rng.randrange(rules.seats)
        others = [card for other, hand in enumerate(position.hands) if other != seat for card in hand]
        hidden = sorted({*others, *position.stock} - position.seen - {position.trump})
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        swapped = position._replace(
            hands=tuple(frozenset(swap.get(card, card) for card in hand) for hand in position.hands),
            stock=tuple(swap.get(card, card) for card in position.stock),
        )
        swaps += swapped.hands != position.hands
        assert view_of(swapped, seat) == view_of(position, seat)
    assert swaps


@pytest.mark.parametrize(
    "rules", [Rules(transfer=True), Rules(seats=3), Rules(transfer=True, seats=4, teams=True)], ids=str
)
def test_a_game_is_drawn_just_when_a_bout_starts_for_the_third_time(rules):
    drawn = 0
    for seed in range(12):
        starts = []
        for position in circling_game(seed, rules).positions:
            if not position.table and sum(map(bool, position.hands)) > 1:
                starts.append((position.place, position.hands, position.stock))
                third = starts.count(starts[-1]) == 3
                assert (position.losers == ()) == third
                drawn += third
    assert drawn
