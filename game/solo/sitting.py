"""One visitor's game against the computer: the record, and what stands between its moves."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from django.utils.translation import gettext

from game.ai import Level, choose, wants_redeal
from game.board.advice import Grounds
from game.board.laying import Action, Choice, NotAllowed, Press
from game.board.scene import Player, Proof, Scene, State
from game.engine.deal import dealt_hand, may_redeal, new_secret, shuffle
from game.engine.moves import PASS, TAKE, Move, Verb
from game.engine.position import Position
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.engine.variants import Rules

VISITOR, COMPUTER = 0, 1
CUT_LIMIT = 64  # characters


@dataclass(frozen=True)
class Sitting:
    record: Record
    level: Level
    # Names the position that a press answers. It starts at random, so no other game's press fits it.
    step: int = field(default_factory=lambda: secrets.randbelow(10**12))
    next_secret: str = field(default_factory=new_secret)
    seat: int = VISITOR
    offered_redeal: bool = False
    choice: Choice = field(default_factory=Choice)
    lingering: bool = False
    advice: Move | None = None
    grounds: Grounds | None = None  # of the advice
    hints: int = 0

    @classmethod
    def deal(cls, rules: Rules, level: Level) -> "Sitting":
        return cls._dealt(Record((), rules, secret=new_secret()), level)

    def again(self, rules: Rules, level: Level, cut: str) -> "Sitting":
        """The next game, from the secret whose seal was shown when this one ended."""
        result = self.position.result
        if result is None:
            raise NotAllowed(Action.AGAIN)
        winner = None if result == "draw" else result
        return self._dealt(Record((), rules, winner, secret=self.next_secret, cut=cut), level)

    @classmethod
    def _dealt(cls, record: Record, level: Level) -> "Sitting":
        """Shuffle until the computer keeps its hand."""
        assert record.secret is not None
        redeals = record.redeals
        while True:
            deck = shuffle(record.secret, record.cut, len(redeals))
            hand = dealt_hand(deck, COMPUTER)
            if not (may_redeal(hand) and wants_redeal(hand, deck[-1], record.rules, level)):
                offered = may_redeal(dealt_hand(deck, VISITOR))
                return cls(replace(record, deck=deck, redeals=redeals), level, offered_redeal=offered)
            redeals += (COMPUTER,)

    @property
    def position(self) -> Position:
        return self.record.replay()

    @cached_property
    def state(self) -> State:
        position = self.position
        if position.result is not None:
            return State.OVER
        if self.offered_redeal:
            return State.REDEAL
        if self.lingering or position.turn != self.seat or self._needs_no_tap():
            return State.OTHERS
        return State.READER

    @property
    def untouched(self) -> bool:
        """The visitor has yet to make a move."""
        position = self.position
        return position.result is None and all(seat != self.seat for seat, _ in position.history)

    @property
    def computer_chooses(self) -> bool:
        return not self.lingering and self.position.turn != self.seat and len(self.record.legal) > 1

    def under(self, rules: Rules, level: Level) -> "Sitting":
        """The same cards under other rules, or at another level."""
        record = self.record if rules == self.record.rules else replace(self.record, rules=rules)
        return replace(self, record=record, level=level)

    def after(self, outcome: Move | Choice) -> "Sitting":
        """With the visitor's move made, or half made."""
        return self._played(outcome) if isinstance(outcome, Move) else self._with(choice=outcome)

    def answered(self, press: Press) -> "Sitting":
        """After a press about giving up or about a redeal. Raises NotAllowed if it does not fit."""
        match self.state, press:
            case State.REDEAL | State.READER, (Action.RESIGN, ()) if self.choice.armed != press:
                return self._with(choice=self.choice._replace(armed=press))
            case State.REDEAL | State.READER, (Action.RESIGN, ()):
                return self._afresh(record=replace(self.record, resigned=self.seat), offered_redeal=False)
            case State.REDEAL, (Action.UNDO, ()) if self.choice.armed:
                return self._afresh()
            case State.REDEAL, (Action.KEEP, ()):
                return self._afresh(offered_redeal=False)
            case State.REDEAL, (Action.REDEAL, ()):
                return self._dealt(replace(self.record, redeals=(*self.record.redeals, VISITOR)), self.level)
        raise NotAllowed(str(press))

    def continued(self, rng: Random) -> "Sitting":
        """One step that is not the visitor's to choose."""
        if self.lingering:
            return self._with(lingering=False)
        if not self.computer_chooses:
            return self._played(self.record.legal[0])
        return self._played(choose(view_of(self.position, self.position.turn), rng, self.level))

    def advised(self, move: Move, grounds: Grounds | None = None) -> "Sitting":
        return self._afresh(advice=move, grounds=grounds, hints=self.hints + (self.advice is None))

    def scene(self, counted: bool = True) -> Scene:
        state, position = self.state, self.position
        if self.lingering:
            position = self.record.latest[0].lay(self.record.moves[-1])._replace(turn=1 - self.seat)
        return Scene(
            view=view_of(position, self.seat),
            players=[Player(gettext("The computer"))] * len(position.hands),
            state=state,
            choice=self.choice,
            lingering=self.lingering,
            revealed=dict(enumerate(position.hands)) if state is State.OVER else {},
            proofs=self._proofs() if self.record.redeals and self.untouched else (),
            advice=self.advice if self._follows_advice() else None,
            resigned=self.record.resigned,
            counted=counted,
        )

    def _follows_advice(self) -> bool:
        begun = {*self.choice.laid, self.choice.raised} - {None}
        return self.advice is not None and begun <= set(self.advice.laid)

    def _proofs(self) -> tuple[Proof, ...]:
        """The hands that the computer has thrown in since the visitor last saw a deal."""
        record = self.record
        if record.secret is None:
            return ()
        proofs: list[Proof] = []
        for count, seat in enumerate(record.redeals):
            hand = dealt_hand(shuffle(record.secret, record.cut, count), seat)
            proofs = [] if seat == self.seat else [*proofs, Proof(seat, hand)]
        return tuple(proofs)

    def _needs_no_tap(self) -> bool:
        """A forced pass, or the take that ends a lost game."""
        position, legal = self.position, self.record.legal
        return legal == [PASS] or (
            legal == [TAKE] and not position.stock and not position.hands[position.attacker]
        )

    def _played(self, move: Move) -> "Sitting":
        record = self.record.then(move)
        position = record.replay()
        # A move that ends the bout would be swept away unseen, unless it is a pass or the visitor's own take.
        worth_seeing = bool(move.laid) or (move.verb is Verb.TAKE and self.position.turn != self.seat)
        lingering = worth_seeing and not position.table and position.result is None
        return self._afresh(record=record, lingering=lingering)

    def _afresh(self, **changes: object) -> "Sitting":
        """With no move begun and none advised."""
        return self._with(**{"choice": Choice(), "advice": None, "grounds": None} | changes)

    def _with(self, **changes: object) -> "Sitting":
        return replace(self, step=self.step + 1, **changes)  # type: ignore[arg-type]
