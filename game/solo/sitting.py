"""One visitor's game against the computer: the record, and what stands between its moves."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from game.ai import Level, choose, wants_redeal
from game.board.laying import Action, Choice, NotAllowed, Press, advance
from game.board.scene import Scene, State
from game.engine.cards import Card
from game.engine.deal import dealt_hand, may_redeal, new_secret, shuffle
from game.engine.moves import PASS, Move, Verb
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
        if self.lingering or position.turn != self.seat or self._must_pass():
            return State.COMPUTER
        return State.VISITOR

    @property
    def untouched(self) -> bool:
        """The visitor has yet to make a move."""
        position = self.position
        return position.result is None and all(seat != self.seat for seat, _ in position.history)

    def under(self, rules: Rules, level: Level) -> "Sitting":
        """The same cards under other rules or at another level, if it is not too late to change."""
        if not self.untouched or (rules, level) == (self.record.rules, self.level):
            return self
        return self._with(record=replace(self.record, rules=rules), level=level, choice=Choice(), advice=None)

    def press(self, press: Press, rng: Random, twice: bool = False) -> "Sitting":
        """Raises NotAllowed if the press does not fit. With `twice`, each move takes a second press."""
        match self.state, press:
            case State.COMPUTER, (Action.CONTINUE, ()):
                return self._continued(rng)
            case State.REDEAL | State.VISITOR, (Action.RESIGN, ()):
                if self.choice.armed != press:
                    return self._with(choice=self.choice._replace(armed=press))
                record = replace(self.record, resigned=self.seat)
                return self._with(record=record, choice=Choice(), advice=None, offered_redeal=False)
            case State.REDEAL | State.VISITOR, (Action.UNDO, ()) if self.choice.armed:
                return self._with(choice=self.choice._replace(armed=None))
            case State.REDEAL, (Action.KEEP, ()):
                return self._with(offered_redeal=False, choice=Choice())
            case State.REDEAL, (Action.REDEAL, ()):
                return self._dealt(replace(self.record, redeals=(*self.record.redeals, VISITOR)), self.level)
            case State.VISITOR, _:
                outcome = advance(self.record.legal, self.choice, press, twice)
                return self._played(outcome) if isinstance(outcome, Move) else self._with(choice=outcome)
        raise NotAllowed(str(press))

    def until_visitor(self, rng: Random) -> "Sitting":
        """All of the computer's moves at once, for a browser that cannot ask for them one by one."""
        sitting = self
        while sitting.state is State.COMPUTER:
            sitting = sitting._continued(rng)
        return sitting

    def advised(self, move: Move) -> "Sitting":
        return self._with(advice=move, choice=Choice(), hints=self.hints + (self.advice is None))

    def scene(self) -> Scene:
        state, position = self.state, self.position
        if self.lingering:
            position = self.record.latest[0].lay(self.record.moves[-1])._replace(turn=1 - self.seat)
        return Scene(
            view=view_of(position, self.seat),
            state=state,
            choice=self.choice,
            lingering=self.lingering,
            revealed=position.hands[1 - self.seat] if state is State.OVER else frozenset(),
            proofs=self._proofs() if self.record.redeals and self.untouched else (),
            advice=self.advice if self._follows_advice() else None,
            resigned=self.record.resigned is not None,
        )

    def _follows_advice(self) -> bool:
        begun = {*self.choice.laid, self.choice.raised} - {None}
        return self.advice is not None and begun <= set(self.advice.laid)

    def _proofs(self) -> tuple[frozenset[Card], ...]:
        """The hands that the computer has thrown in since the visitor last saw a deal."""
        record = self.record
        if record.secret is None:
            return ()
        hands: list[frozenset[Card]] = []
        for count, seat in enumerate(record.redeals):
            hand = dealt_hand(shuffle(record.secret, record.cut, count), seat)
            hands = [*hands, hand] if seat == COMPUTER else []
        return tuple(hands)

    def _must_pass(self) -> bool:
        position = self.position
        return position.attacker == self.seat and bool(position.table) and self.record.legal == [PASS]

    def _continued(self, rng: Random) -> "Sitting":
        if self.lingering:
            return self._with(lingering=False)
        view = view_of(self.position, self.position.turn)
        return self._played(view.legal[0] if len(view.legal) == 1 else choose(view, rng, self.level))

    def _played(self, move: Move) -> "Sitting":
        record = self.record.then(move)
        position = record.replay()
        # A move that ends the bout would be swept away unseen, unless it is a pass or the visitor's own take.
        worth_seeing = bool(move.laid) or (move.verb is Verb.TAKE and self.position.turn != self.seat)
        lingering = worth_seeing and not position.table and position.result is None
        return self._with(record=record, lingering=lingering, choice=Choice(), advice=None)

    def _with(self, **changes: object) -> "Sitting":
        return replace(self, step=self.step + 1, **changes)  # type: ignore[arg-type]
