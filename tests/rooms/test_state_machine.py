"""Random evenings in a room: people come, press, leave and are erased, while time passes and jumps.

It drives `events.apply` as the store does, and checks the room after every event.
ROOM_EXAMPLES in the environment asks for a longer run.
"""

import os
from contextlib import suppress
from dataclasses import replace
from random import Random

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from game.ai import Level
from game.board.layout import lay_out
from game.board.move_input import Action, Press
from game.board.notices import Refused
from game.board.scene import Display, State
from game.engine.record import record_from_json, record_to_json
from game.engine.variants import Rules
from game.rooms.serialization import decode, encode
from game.rooms.state import events, timing
from game.rooms.state.room import Room, Setup
from game.rooms.visibility import players_for, scene_for, state_for
from tests.rooms.twins import board_of, leaks, twin

TABLES = [
    Rules(seats=2, deck=24, transfer=True),
    Rules(seats=3, deck=24, after_take=True),
    Rules(seats=4, deck=24, teams=True, transfer=True, after_take=True),
    Rules(seats=4, deck=24),
    Rules(seats=3, deck=24, throw_in=False),
    Rules(seats=5, neighbours=True, first_five=True),
]
EXAMPLES = int(os.environ.get("ROOM_EXAMPLES", "70"))
VISITORS = [f"visitor-{letter}" for letter in "abcde"]
visitors, seats, numbers = st.sampled_from(VISITORS), st.integers(0, 4), st.integers(1, 5)
ASKED = (State.READER, State.REDEAL)


def offered(room, person):
    """The presses that this person's board offers."""
    board = lay_out(scene_for(room, room.game, person), Display())
    controls = [*filter(None, board.hand), *(pair.attack for pair in board.pairs), *board.buttons]
    return [
        control.press
        for control in controls
        if control.press and control.enabled and control.press.action is not Action.WHY
    ]


def result(room):
    names = [(player.name, player.face) for player in players_for(room, None)]
    return room.game.record, room.game.losses, names


class Evening(RuleBasedStateMachine):
    @initialize(
        rules=st.sampled_from(TABLES), clock=st.sampled_from([0, 15]), guests=numbers, seed=st.integers()
    )
    def gather(self, rules, clock, guests, seed):
        self.rng, self.now, self.up_since = Random(seed), 1e9, 0.0
        self.offline, self.seen, self.old_presses = set(), {}, []
        self.room = Room(Setup(rules, Level.NOVICE, clock), self.secret(), self.now)
        for visitor in VISITORS[:guests]:
            self.join(visitor)
        self.start()

    def secret(self):
        return f"{self.rng.getrandbits(128):032x}"

    def tick_event(self):
        for person in self.room.people:
            if person.visitor_id not in self.offline or person.number not in self.seen:
                self.seen[person.number] = self.now
        return events.Tick(
            self.seen, self.up_since, lambda view, level: self.rng.choice(view.legal), self.secret()
        )

    def apply(self, event):
        before = self.room
        self.room = after = events.apply(before, event, self.now)
        assert len(after.seated) == sum(person.seat is not None for person in after.people)
        if before.over and after.playing and isinstance(event, events.Tick):
            assert all(person.ready for person in before.seated.values()), "somebody was dealt in unasked"
        if not before.game or not after.game or before.deals != after.deals:
            return
        made = before.game.record.moves
        assert after.game.record.moves[: len(made)] == made
        if isinstance(event, events.Play) and after.game.record == before.game.record:
            assert after.public() == before.public(), "a half-made move was told to the others"
        if before.over and not getattr(event, "erase", False):
            assert result(after) == result(before)
        elif after.over and not before.over:
            added = [new - old for old, new in zip(before.game.losses, after.game.losses, strict=True)]
            assert added == [seat in after.game.position.losers for seat in range(len(added))]

    def send(self, command):
        self.offline.discard(command.visitor_id)
        self.apply(self.tick_event())
        with suppress(Refused):
            self.apply(command)
        self.apply(self.tick_event())

    def confirm(self, command):
        for _ in range(2):
            self.send(
                replace(command, presses=self.room.position_id(self.room.person(command.visitor_id)).presses)
            )

    def awaited(self):
        return [person for person in self.room.people if state_for(self.room, person) in ASKED]

    @rule(visitor=visitors)
    def join(self, visitor):
        self.send(events.Join(visitor, self.rng.choice(["Маша", "Кузьма", ""])))

    @rule(visitor=visitors, erase=st.booleans())
    def leave(self, visitor, erase):
        self.confirm(events.Leave(visitor, erase))

    @rule()
    def start(self):
        if self.room.host:
            self.send(events.Start(self.room.host.visitor_id, self.room.deals, secret=self.secret()))

    @rule(rules=st.sampled_from(TABLES), number=numbers)
    def change_the_rules_and_remove_someone(self, rules, number):
        if host := self.room.host:
            self.send(events.ChangeSetup(host.visitor_id, replace(self.room.setup, rules=rules)))
            self.confirm(events.Remove(host.visitor_id, number))

    @rule(visitor=visitors, seat=seats, number=numbers)
    def do_anything(self, visitor, seat, number):
        host = self.room.host.visitor_id if self.room.host else visitor
        commands = [
            events.Visit(visitor, scripted=bool(seat % 2), deliberate=True),
            events.Sit(visitor),
            events.Again(visitor, self.room.deals),
            events.StandIn(visitor, seat),
            events.Say(visitor, "oops"),
            events.Reseat(host, number, seat),
            events.Resize(host, seat),
            events.SetMatch(host, 3),
            events.Unseat(host, number),
            events.Remove(host, number),
            events.ChooseFace(visitor, "cook"),
        ]
        self.send(self.rng.choice(commands))

    @rule(presses=st.sampled_from([1, 3, 8, 30]), twice=st.booleans())
    def play(self, presses, twice):
        """Whatever a fresh board offers is accepted."""
        for _ in range(presses):
            if not (awaited := self.awaited()):
                self.wait(2)
                continue
            person = self.rng.choice(awaited)
            press = self.rng.choice(offered(self.room, person))
            self.old_presses.append(
                events.Play(person.visitor_id, self.room.position_id(person), press, twice)
            )
            self.apply(self.old_presses[-1])
            self.apply(self.tick_event())

    @rule(visitor=visitors, times=st.integers(1, 2))
    def resign(self, visitor, times):
        for _ in range(times):
            self.send(
                events.Play(visitor, self.room.position_id(self.room.person(visitor)), Press(Action.RESIGN))
            )

    @rule()
    def repeat_a_press(self):
        for press in self.old_presses[-3:]:
            with suppress(Refused):
                assert events.apply(self.room, press, self.now) is None, "a repeated press was played"

    @rule(visitor=visitors)
    def drop_or_regain_the_connection(self, visitor):
        self.offline ^= {visitor}
        self.apply(self.tick_event())

    @rule(seconds=st.sampled_from([0.5, 2, 6, 11, 31, 70]))
    def wait(self, seconds):
        """As the scheduler does. No move is ever due before the time that the room has named."""
        end = self.now + seconds
        while self.now < end:
            deserted, game = self.room.deserted, self.room.game
            due = min(events.due_at(self.room, self.now) or end, end)
            if game and not deserted and due - 0.01 > self.now:
                self.now = due - 0.01
                self.apply(self.tick_event())
                assert self.room.game.record == game.record
            self.now = due
            self.apply(self.tick_event())

    @rule(seconds=st.sampled_from([600, -timing.DAY]))
    def restart(self, seconds):
        self.now = self.up_since = self.now + seconds
        self.apply(self.tick_event())

    @invariant()
    def the_room_is_stored_whole(self):
        assert decode(encode(self.room)) == self.room

    @invariant()
    def whoever_has_left_can_be_found_and_erased(self):
        text = encode(self.room)
        left = {visitor for visitor in VISITORS if visitor in text and not self.room.person(visitor)}
        assert left == self.room.former_members
        for visitor in left:
            assert visitor not in encode(events.apply(self.room, events.Leave(visitor, erase=True), self.now))

    @invariant()
    def no_board_depends_on_what_its_reader_may_not_know(self):
        if self.room.playing:
            visitor, room = (
                self.rng.choice(VISITORS),
                self.room.with_everybody(missed_result=False),
            )  # a query
            board = board_of(room, visitor, self.now)
            assert board == board_of(twin(room, visitor), visitor, self.now)
            assert leaks(self.room, visitor, board) == []

    @invariant()
    def the_game_is_not_stuck(self):
        if self.room.playing and not self.room.deserted and not self.awaited():
            assert events.due_at(self.room, self.now) <= self.now + timing.REDEAL_ANSWER

    def teardown(self):
        if game := hasattr(self, "room") and self.room.game:
            assert record_from_json(record_to_json(game.record)) == game.record


def test_the_record_is_legal_no_room_is_stuck_no_result_changes_and_nothing_hidden_is_shown():
    run_state_machine_as_test(
        Evening,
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
