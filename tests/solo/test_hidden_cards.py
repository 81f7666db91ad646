"""No response depends on a card that the visitor has not seen.

Every press of a game is made twice: in the real game, and in a twin whose unseen cards have changed places.
"""

import json
import re
from contextlib import nullcontext
from dataclasses import replace
from random import Random

import pytest

from game.ai import Level
from game.board import talk
from game.engine.deal import dealt_hand, may_redeal
from game.engine.record import record_to_json
from game.engine.seat_view import view_of
from game.engine.seating import is_out
from game.engine.variants import Rules
from game.solo import solo_game
from game.solo.serialization import game_to_json
from game.solo.solo_game import SoloGame
from tests.client import Visitor
from tests.games import random_game, random_tables, secret_where

pytestmark = pytest.mark.django_db
AIDS = {"show_known": "on", "show_discard": "on"}


def twin_deck(record, rng):
    """The deck with the cards that seat 0 has not seen moved about, and the same first lead."""
    unseen = sorted(view_of(record.replay(), 0).unseen)
    while True:
        swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
        twin = replace(record, deck=tuple(swap.get(card, card) for card in record.deck), moves=())
        if view_of(twin.positions[0], 0).lead == record.positions[0].lead and (
            twin.positions[0].turn == record.positions[0].turn
        ):
            return record_to_json(twin)["deck"]


def received(response):
    """All that the browser gets, less the random tokens."""
    headers = {name: value for name, value in response.items() if name not in ("Expires", "ETag")}
    return response.status_code, headers, re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text)


def stage_of(position):
    return "watching" if is_out(position.out, 0) else "stock" if position.stock else "no stock"


class Twins:
    def __init__(self, path, monkeypatch, htmx=True, in_turn=False, **settings):
        self.visitor = Visitor(path, htmx=htmx, in_turn=in_turn).choose(**AIDS, **settings)
        self.visitor.create(scripted="") if path == "/table/" else self.visitor.press("deal")
        self.slot, self.rng = path.removeprefix("/en").strip("/") or "podkidnoy", Random(0)
        self.seen, self.swapped, self.script, real = set(), set(), None, solo_game.choose

        def choose(view, rng, level):
            """The twin's computer holds other cards, but makes the same moves."""
            return self.script[len(view.history)] if self.script else real(view, self.rng, level)

        monkeypatch.setattr(solo_game, "choose", choose)

    def press(self, do):
        visitor = self.visitor
        before, page = self._snapshot(), visitor.page
        real = self._responses(do)
        after, game = self._snapshot(), visitor.stored
        self.seen |= {visitor.state, do.split()[0]} | {
            name for name in ("lingering", "advice") if getattr(game, name)
        }
        self.seen |= {"several boards"} if len(visitor.boards) > 1 else set()
        self.seen |= {"outcomes"} if visitor.page.select("#outcomes") else set()
        if visitor.state == "over" or do == "redeal":
            return
        unseen = {str(card) for card in view_of(game.position, 0).unseen}
        assert not unseen & (set(visitor.cards("#board")) - set(visitor.cards("#redeal-proof")))
        if outcomes := visitor.page.select_one("#outcomes"):
            assert not unseen & set(re.findall(r"\b[2-9TJQKA][shdc]\b", outcomes.string))
        assert not any(secret in str(real) for secret in (game.record.secret, game.next_secret))

        twin = before[1]["record"] | {"deck": twin_deck(game.record, self.rng)}
        self._store(before[0], before[1] | {"record": twin})
        visitor.page, self.script = page, game.record.moves
        assert self._responses(do) == real
        if visitor.stored.position.hands != game.position.hands:
            self.seen.add("another hand")
            self.swapped.add(stage_of(game.position))
        self._store(*after)
        self.script = None

    def play(self, presses):
        for _ in range(presses):
            offered = self.visitor.offered
            if self.visitor.state == "over":
                return
            if offered == ["resign", "undo"]:
                self.press("undo")
                continue
            odds = {
                "take": 0.3,
                "hint": 0.03,
                "resign": 0.05,
                "undo": 0.2,
                "redeal": 0,
                "preset": 0,
                "skip": 0,
            }
            self.press(*self.rng.choices(offered, [odds.get(do.split()[0], 1) for do in offered]))

    def resume(self, record, moves):
        game = SoloGame(replace(record, moves=record.moves[:moves]), Level.AMATEUR)
        self._store(self.visitor.row, game_to_json(game))
        self.visitor.reload()

    def _responses(self, do):
        visitor = self.visitor
        prefix = "/en" if visitor.path.startswith("/en/") else ""
        dialogs = [f"{prefix}/game/{self.slot}/{name}/" for name in ("log", "discard", "record")]
        answer = visitor.post(do).response
        others = (visitor.client.get(path, headers=visitor.headers) for path in (visitor.path, *dialogs))
        return [received(response) for response in (answer, *others)]

    def _snapshot(self):
        row = self.visitor.row
        return row, json.loads(row.saved_games.get().state)

    def _store(self, row, game):
        row.save()
        row.saved_games.update(state=json.dumps(game))


@pytest.mark.parametrize(
    ("path", "settings", "states"),
    [
        ("/", {"htmx": False}, {"take", "pass", "undo"}),
        ("/perevodnoy/", {"confirm": "on", "after_take": "on"}, {"computer", "confirm", "target", "resign"}),
        ("/en/prostoy/", {}, {"lingering", "computer"}),
        ("/perevodnoy/", {"in_turn": True, "after_take": "on"}, {"several boards", "outcomes"}),
    ],
)
def test_no_response_in_a_whole_game_changes_with_the_unseen_cards(
    path, settings, states, deal_secret, monkeypatch
):
    deal_secret(secret_where(lambda deck, _: may_redeal(dealt_hand(deck, 0))))
    twins = Twins(path, monkeypatch, **settings)
    twins.press("resign")
    twins.press("undo")
    twins.press("keep")
    while "hint" not in twins.visitor.offered:
        twins.play(1)
    twins.press("hint")
    twins.play(1000)
    assert twins.seen >= {"redeal", "visitor", "over", "advice", "another hand", *states}


LARGER_TABLES = [rules for rules in random_tables(40, seed=1) if rules.seats > 2][:7]


def game_to_watch(rules):
    """One that the visitor leaves early, and by stage, the positions in which two hands can swap cards."""
    for seed in range(200):
        record, stages = random_game(seed, rules), {}
        for at, position in enumerate(record.positions[:-10]):
            unseen = view_of(position, 0).unseen
            if sum(len(hand & unseen) >= 2 for hand in position.hands) >= 2:
                stages.setdefault(stage_of(position), []).append(at)
        if {"no stock", "watching"} <= stages.keys():
            return record, stages
    raise AssertionError("the visitor never goes out early")


@pytest.mark.parametrize("rules", LARGER_TABLES[:3], ids=str)
def test_no_board_shown_in_turn_at_a_table_changes_with_the_other_hands(rules, plain_computer, monkeypatch):
    monkeypatch.setattr("game.solo.computer.MOST_STEPS", 3)  # or few cards would be left unseen
    (record, stages), twins = game_to_watch(rules), Twins("/table/", monkeypatch, in_turn=True)
    for moves in stages.values():
        twins.resume(record, moves[0])
        twins.play(2)
    assert twins.seen >= {"several boards", "another hand"}


@pytest.mark.parametrize("rules", LARGER_TABLES, ids=str)
def test_no_response_at_a_table_changes_when_other_hands_swap_cards(rules, plain_computer, monkeypatch):
    (record, stages), twins = game_to_watch(rules), Twins("/table/", monkeypatch)
    for moves in stages.values():
        for at in {moves[0], twins.rng.choice(moves)}:
            twins.resume(record, at)
            twins.play(2)
    assert twins.swapped == stages.keys()


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("own", [True, False])
def test_no_response_around_a_shown_trump_changes_with_the_unseen_cards(
    seats, own, plain_computer, monkeypatch
):
    rules = Rules(
        seats=seats, transfer=True, show_trump=True, no_first_transfer=True, spades_only=True, diamonds=True
    )
    record, at = next(
        (record, at)
        for record in (random_game(seed, rules) for seed in range(300))
        for at, (seat, move) in enumerate(record.replay().history)
        if move.verb == "show" and (seat == 0) == own and len(record.positions[at].stock) > 2
    )
    twins = Twins("/table/", monkeypatch)
    twins.resume(record, at if own else at + 1)
    for press in (f"card {record.moves[at].cards[0]}", "show") if own else ():
        twins.press(press)
    assert twins.visitor.page.select_one(".felt")["data-shown"] == str(record.moves[at].cards[0])
    twins.play(3)
    assert "another hand" in twins.seen


@pytest.mark.parametrize("stage", ["no stock", "watching"])
def test_a_leak_at_a_table_is_caught_at_its_stage(stage, plain_computer, monkeypatch):
    record, stages = game_to_watch(LARGER_TABLES[0])
    twins, scene = Twins("/table/", monkeypatch), SoloGame.scene

    def leaking(self, **how):
        """It names no card, only how the trumps and the low cards lie."""
        trumps = [sum(card.suit == self.position.trump.suit for card in hand) for hand in self.position.hands]
        lowest = [hand and min(hand).rank for hand in self.position.hands]
        monkeypatch.setattr(talk, "latest", lambda _: f"{trumps} {lowest}")
        return scene(self, **how)

    monkeypatch.setattr(SoloGame, "scene", leaking)
    twins.resume(record, stages[stage][0])
    with pytest.raises(AssertionError):
        twins.play(2)


def shows_the_hand(monkeypatch):
    scene = SoloGame.scene
    monkeypatch.setattr(
        SoloGame,
        "scene",
        lambda self, **how: replace(scene(self, **how), revealed={1: self.position.hands[1]}),
    )


def tells_of_the_next_card(monkeypatch):
    scene = SoloGame.scene

    def leaking(self, **how):
        monkeypatch.setattr(talk, "latest", lambda _: f"{self.position.stock[0].suit}")
        return scene(self, **how)

    monkeypatch.setattr(SoloGame, "scene", leaking)


def skips_a_forced_step(monkeypatch):
    after = SoloGame.after

    def leaking(self, outcome):
        game = after(self, outcome)
        forced = game.position.turn == 1 and len(game.record.legal) == 1
        return game.continued(Random()) if forced else game

    monkeypatch.setattr(SoloGame, "after", leaking)


def shows_the_hand_in_passing(monkeypatch):
    scene = SoloGame.scene

    def leaking(self, **how):
        revealed = {1: self.position.hands[1]} if self.state == "computer" else {}
        return replace(scene(self, **how), revealed=revealed)

    monkeypatch.setattr(SoloGame, "scene", leaking)


def test_a_leak_on_a_passing_board_is_caught(deal_secret, monkeypatch):
    deal_secret("0" * 32)
    twins = Twins("/", monkeypatch, in_turn=True)
    twins.play(3)
    shows_the_hand_in_passing(monkeypatch)
    with pytest.raises(AssertionError):
        twins.play(10)


@pytest.mark.parametrize("leak", [None, shows_the_hand, tells_of_the_next_card, skips_a_forced_step])
def test_a_deliberate_leak_is_caught_in_a_game_that_passes_without_it(leak, deal_secret, monkeypatch):
    deal_secret("0" * 32)
    twins = Twins("/", monkeypatch)
    if leak:
        leak(monkeypatch)
    with pytest.raises(AssertionError) if leak else nullcontext():
        twins.play(40)
