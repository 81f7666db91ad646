"""Random evenings in a room: joins, presses, leaving, time and restarts, all through its real address.

ROOM_EXAMPLES in the environment asks for a longer run.
"""

import json
import os
import re
from itertools import count
from random import Random

import pytest
from django.test import Client
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from game.board.move_input import Action, Press
from game.board.scene import State
from game.engine.record import record_from_json
from game.rooms import store
from game.rooms.room_json import room_from_text
from game.rooms.scenes import state_for
from game.rooms.state.events import Play, Tick, apply, due_at
from tests.rooms.house import PLAYING, House
from tests.rooms.twins import board_of, leaks, twin

TABLES = [
    {"seats": 2, "deck": 24, "variant": "perevodnoy"},
    {"seats": 3, "deck": 24, "after_take": "on"},
    {"seats": 4, "deck": 24, "teams": "on", "variant": "perevodnoy", "after_take": "on"},
    {"seats": 4, "deck": 24},
    {"seats": 3, "deck": 24, "variant": "prostoy"},
    {"seats": 5, "deck": 36, "neighbours": "on", "first_five": "on"},
]
EXAMPLES = int(os.environ.get("ROOM_EXAMPLES", "6"))
people, numbers = st.integers(0, 4), st.integers(0, 99)


class Browser:
    """It presses what its last board offered, however old that is by now."""

    def __init__(self):
        self.client, self.markup, self.connected = Client(headers={"HX-Request": "true"}), "", True

    def attribute(self, name):
        return next(iter(re.findall(f'{name}="(.*?)"', self.markup)), None)

    @property
    def offered(self):
        buttons = re.findall(r'<button[^>]*name="do"\s+value="(.*?)"([^>]*)>', self.markup)
        return [do for do, rest in buttons if "disabled" not in rest]

    def look(self):
        return self


class Evening(RuleBasedStateMachine):
    def __init__(self, monkeypatch):
        super().__init__()
        secrets = (f"{number:032x}" for number in count(10**30))
        monkeypatch.setattr("game.engine.deal.secrets.token_hex", lambda size: next(secrets))
        self.house, self.history = House(monkeypatch), (0, ())

    @initialize(
        table=st.sampled_from(TABLES), clock=st.sampled_from([0, 15]), guests=st.integers(1, 3), seed=numbers
    )
    def gather(self, table, clock, guests, seed):
        self.rng, self.house.people = Random(seed), [Browser() for _ in range(5)]
        self.house.people[0].client.get("/friends/")
        response = self.house.people[0].client.post("/friends/", table | {"clock": clock, "scripted": ""})
        self.path, self.house.code = response.url, response.url.split("/")[-2]
        for guest in range(1, guests + 1):
            self.send(guest)
            self.send(guest, "join")
        self.send(0)
        self.send(0, "start", cut=str(seed))

    def token(self, who):
        return self.house.people[who].client.session.get("rooms", {}).get("token", "")

    def send(self, who, do=None, cut=""):
        browser = self.house.people[who]
        position = re.findall(r'name="position" value="(.*?)"', browser.markup)
        data = {"do": do, "position": position, "name": "Имя", "cut": cut}
        response = browser.client.post(self.path, data) if do else browser.client.get(self.path)
        assert response.status_code in (200, 429)
        browser.markup = response.text
        assert leaks(self.house.room, self.token(who), browser.markup) == []

    @rule(who=people, choice=numbers, fresh=st.booleans())
    def press_anything(self, who, choice, fresh):
        if fresh:
            self.send(who)
        if offered := self.house.people[who].offered:
            self.send(who, offered[choice % len(offered)])

    @rule(presses=st.integers(1, 8))
    def play(self, presses):
        for _ in range(presses):
            room = self.house.room
            awaited = [who for who in range(5) if self.state(room, who) in (State.READER, State.REDEAL)]
            if not awaited:
                self.house.wait(2)
                continue
            self.send(who := self.rng.choice(awaited))
            browser, before = self.house.people[who], self.house.row
            offered = [do for do in browser.offered if do.split()[0] in (*PLAYING, "undo", "redeal")]
            if browser.attribute("data-state") not in ("visitor", "redeal"):
                continue  # this very request found something overdue
            self.send(who, self.rng.choice(offered))
            assert 'id="notice"' not in browser.markup
            self.check_silence(before)

    def state(self, room, who):
        return state_for(room, room.person(self.token(who)))

    def check_silence(self, before):
        """A press that has added nothing to the record is told to no stream."""
        old, new = room_from_text(before.state), self.house.room
        if old.game.record == new.game.record:
            assert self.house.row.shown == before.shown

    @rule()
    def carry_on(self):
        for who in range(5):
            if not self.house.room.playing:
                self.send(who)
                for do in {"join", "again", "start"} & set(self.house.people[who].offered):
                    self.send(who, do)
                    break

    @rule(who=people)
    def drop_or_regain_the_connection(self, who):
        self.house.people[who].connected ^= True

    @rule(seconds=st.sampled_from([0.5, 2, 6, 11, 31, 70]))
    def wait(self, seconds):
        self.house.wait(seconds)

    @rule(seconds=st.sampled_from([1, 600]))
    def restart(self, seconds):
        before = self.house.room
        self.house.outage(seconds)
        assert self.house.room == before

    @invariant()
    def the_record_is_legal_and_only_grows(self):
        data = json.loads(self.house.row.state)
        moves = record_from_json(data["game"]["record"]).moves if data["game"] else ()
        deal, earlier = self.history
        assert data["deals"] > deal or moves[: len(earlier)] == earlier
        self.history = data["deals"], moves

    @invariant()
    def no_board_depends_on_what_its_reader_may_not_know(self):
        room, token, now = self.house.room, self.token(self.rng.randrange(5)), self.house.now.timestamp()
        assert board_of(room, token, now) == board_of(twin(room, token), token, now)

    @invariant()
    def the_room_is_not_stuck(self):
        room = self.house.room
        seats = [person.seat for person in room.seated]
        assert len(set(seats)) == len(seats)
        if room.playing and not room.deserted and self.house.row.due_at is None:
            assert any(state_for(room, person) is not State.WAITING for person in room.people)

    def teardown(self):
        if self.house.code:
            played_out(self.house.room, self.house.now.timestamp())


def played_out(room, now):
    """However it was left, a game ends once its people are back and press something."""
    for _ in range(5000):
        room = apply(room, Tick({}, 0, lambda view, level: store.choose(view, None, level)), now)
        if not room.playing:
            return
        awaited = [person for person in room.people if state_for(room, person) is not State.WAITING]
        if not awaited:
            now = due_at(room, now)
            assert now is not None
            continue
        person, seat = awaited[0], room.seat_of(awaited[0])
        room = apply(room, Play(person.token, room.mark_for(person), simplest_press(room.game, seat)), now)
    pytest.fail("the game has not ended")


def simplest_press(game, seat):
    intent = game.intents[seat]
    if intent.resigning or intent.choice.raised:
        return Press(Action.UNDO)
    if intent.may_redeal or intent.choice.laid:
        return Press(Action.KEEP if intent.may_redeal else Action.CONFIRM)
    if game.position.table:
        return Press(Action.PASS if game.asked else Action.TAKE)
    return Press(Action.CARD, (min(game.position.hands[seat]),))


def test_the_record_is_legal_no_room_is_stuck_and_nothing_hidden_is_shown(db, plain_computer, monkeypatch):
    run_state_machine_as_test(
        lambda: Evening(monkeypatch),
        settings=settings(
            max_examples=EXAMPLES,
            stateful_step_count=30,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
