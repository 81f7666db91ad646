"""No response depends on a card that the visitor has not seen.

Every press of a game is made twice: in the real game, and in a twin whose unseen cards have changed places.
"""

import re
from contextlib import nullcontext
from dataclasses import replace
from random import Random

import pytest

from game.board import talk
from game.engine.deal import dealt_hand, may_redeal
from game.engine.record import record_to_json
from game.engine.seat_view import view_of
from game.solo import sitting as sittings
from game.solo.sitting import Sitting
from tests.client import Visitor
from tests.games import secret_where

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


class Twins:
    def __init__(self, path, monkeypatch, htmx=True, **settings):
        self.visitor = Visitor(path, htmx=htmx).choose(**AIDS, **settings).press("deal")
        self.slot, self.rng = path.removeprefix("/en").strip("/") or "podkidnoy", Random(0)
        self.seen, self.script, real = set(), None, sittings.choose

        def choose(view, rng, level):
            """The twin's computer holds other cards, but makes the same moves."""
            return self.script[len(view.history)] if self.script else real(view, self.rng, level)

        monkeypatch.setattr(sittings, "choose", choose)

    def press(self, do):
        visitor, key = self.visitor, f"game:{self.slot}"
        before, page = visitor.client.session[key], visitor.page
        real = self._responses(do)
        after, sitting = visitor.client.session[key], visitor.stored
        self.seen |= {visitor.state, do.split()[0]} | {
            name for name in ("lingering", "advice") if getattr(sitting, name)
        }
        if visitor.state == "over" or do == "redeal":
            return
        unseen = {str(card) for card in view_of(sitting.position, 0).unseen}
        assert not unseen & (set(visitor.cards("#board")) - set(visitor.cards("#redeal-proof")))
        assert not any(secret in str(real) for secret in (sitting.record.secret, sitting.next_secret))

        self._store(
            key, before | {"record": before["record"] | {"deck": twin_deck(sitting.record, self.rng)}}
        )
        visitor.page, self.script = page, sitting.record.moves
        assert self._responses(do) == real
        if visitor.stored.position.hands != sitting.position.hands:
            self.seen.add("another hand")
        self._store(key, after)
        self.script = None

    def play(self, presses):
        for _ in range(presses):
            offered = self.visitor.offered
            if self.visitor.state == "over":
                return
            if offered == ["resign", "undo"]:
                self.press("undo")
                continue
            odds = {"take": 0.3, "hint": 0.03, "resign": 0.05, "undo": 0.2, "redeal": 0}
            self.press(*self.rng.choices(offered, [odds.get(do.split()[0], 1) for do in offered]))

    def _responses(self, do):
        visitor = self.visitor
        prefix = "/en" if visitor.path.startswith("/en/") else ""
        sheets = [f"{prefix}/game/{self.slot}/{name}/" for name in ("log", "discard", "record")]
        answer = visitor.post(do).response
        others = (visitor.client.get(path, headers=visitor.headers) for path in (visitor.path, *sheets))
        return [received(response) for response in (answer, *others)]

    def _store(self, key, value):
        session = self.visitor.client.session
        session[key] = value
        session.save()


@pytest.mark.parametrize(
    ("path", "settings", "states"),
    [
        ("/", {"htmx": False}, {"take", "pass", "undo"}),
        ("/perevodnoy/", {"confirm": "on", "after_take": "on"}, {"computer", "confirm", "target", "resign"}),
        ("/en/prostoy/", {}, {"lingering", "computer"}),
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


def shows_the_hand(monkeypatch):
    scene = Sitting.scene
    monkeypatch.setattr(
        Sitting,
        "scene",
        lambda self, **how: replace(scene(self, **how), revealed={1: self.position.hands[1]}),
    )


def tells_of_the_next_card(monkeypatch):
    scene = Sitting.scene

    def leaking(self, **how):
        monkeypatch.setattr(talk, "latest", lambda _: f"{self.position.stock[0].suit}")
        return scene(self, **how)

    monkeypatch.setattr(Sitting, "scene", leaking)


def skips_a_forced_step(monkeypatch):
    after = Sitting.after

    def leaking(self, outcome):
        sitting = after(self, outcome)
        forced = sitting.position.turn == 1 and len(sitting.record.legal) == 1
        return sitting.continued(Random()) if forced else sitting

    monkeypatch.setattr(Sitting, "after", leaking)


@pytest.mark.parametrize("leak", [None, shows_the_hand, tells_of_the_next_card, skips_a_forced_step])
def test_a_deliberate_leak_is_caught_in_a_game_that_passes_without_it(leak, deal_secret, monkeypatch):
    deal_secret("0" * 32)
    twins = Twins("/", monkeypatch)
    if leak:
        leak(monkeypatch)
    with pytest.raises(AssertionError) if leak else nullcontext():
        twins.play(40)
