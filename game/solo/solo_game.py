"""One visitor's game against computers: the record, plus the half-made move, the hint and the pauses."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from operator import attrgetter
from random import Random

from game.ai import Level, choose, wants_redeal
from game.board.advice import Evaluation
from game.board.match import match_losers
from game.board.move_input import Action, NotAllowed, PartialMove, Press
from game.board.pauses import is_last_take, lingering_position, should_linger
from game.board.scene import Proof, Scene, State
from game.engine.deal import dealing_order, may_redeal, new_secret
from game.engine.moves import PASS, TAKE, Move
from game.engine.position import Position
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.engine.seating import is_out
from game.engine.variants import Rules
from game.solo.opponents import players_at

VISITOR = 0
CUT_LIMIT = 64  # characters
_shape_of_deal = attrgetter("seats", "deck", "spades_only", "diamonds")


@dataclass(frozen=True)
class SoloGame:
    record: Record
    level: Level
    # Each press names the step that it answers. It starts at random, so no other game's press fits it.
    step: int = field(default_factory=lambda: secrets.randbelow(10**12))
    next_secret: str = field(default_factory=new_secret)
    seat: int = VISITOR
    offered_redeal: bool = False
    choice: PartialMove = field(default_factory=PartialMove)
    lingering: bool = False
    advice: Move | None = None
    evaluation: Evaluation | None = None  # of the advice
    hints: int = 0
    offer_at: int | None = None  # after how many bouts the usual house rules were offered
    lost: tuple[int, ...] = ()  # by seat: how often each was the durak, in earlier games at this table
    match: int = 0  # the losses that end the match, if one is being played
    against_durak: bool = False  # the table's choice: the next game's first lead goes against the durak
    day: date | None = None  # whose deal this is
    origin: str = ""  # of a practice game: the board on which its deal was first played
    faces: tuple[str, ...] = ()  # of a practice game: by seat, so that the opponents keep their names

    @classmethod
    def deal(cls, rules: Rules, level: Level) -> "SoloGame":
        return cls._dealt(Record.dealt(rules, new_secret()), level)

    def again(self, rules: Rules, level: Level, cut: str) -> "SoloGame":
        """Deal the next game, from the secret whose seal was shown when this one ended."""
        lost = () if match_losers(self.losses, self.match) else self._carried_losses(rules, level)
        record = self.record.next_game(self.next_secret, cut, rules, self.against_durak)
        return self._at_this_table(record, level, lost)

    def in_match(self, length: int) -> "SoloGame":
        """Return the game as part of a match to so many losses, or of none. A new match starts from nil."""
        return self if length == self.match else replace(self, match=length, lost=())

    def _at_this_table(self, record: Record, level: Level, lost: tuple[int, ...]) -> "SoloGame":
        return replace(
            self._dealt(record, level), lost=lost, match=self.match, against_durak=self.against_durak
        )

    @classmethod
    def _dealt(cls, record: Record, level: Level) -> "SoloGame":
        """Shuffle until every computer keeps its hand. They decide first, in the order of the deal."""
        for seat in dealing_order(record.rules.seats, record.dealer):
            hand = record.hand_dealt(seat)
            if (
                seat != VISITOR
                and may_redeal(hand)
                and wants_redeal(hand, record.deck[-1], record.rules, level)
            ):
                return cls._dealt(record.redealt(seat), level)
        return cls(record, level, offered_redeal=may_redeal(record.hand_dealt(VISITOR)))

    @property
    def position(self) -> Position:
        return self.record.replay()

    @cached_property
    def state(self) -> State:
        position = self.position
        if position.outcome is not None:
            return State.OVER
        if self.offered_redeal:
            return State.REDEAL
        if self.lingering or position.turn != self.seat:
            return State.OTHERS
        legal = self.record.legal
        return State.OTHERS if legal == [PASS] or is_last_take(position, legal) else State.READER

    @property
    def untouched(self) -> bool:
        return self.record.untouched_by(self.seat)

    @property
    def is_out(self) -> bool:
        return is_out(self.position.out, self.seat)

    @property
    def losses(self) -> tuple[int, ...]:
        """Count how often each seat has been the durak at this table, this game included."""
        lost = self.lost or (0,) * self.record.rules.seats
        return tuple(count + (seat in (self.position.losers or ())) for seat, count in enumerate(lost))

    def may_go_on_under(self, rules: Rules) -> bool:
        """Tell whether the visitor has yet to move, and these rules would alter no card and no move."""
        if not self.untouched or _shape_of_deal(rules) != _shape_of_deal(self.record.rules):
            return False
        return self.under(rules, self.level).record.moves == self.record.moves

    def under(self, rules: Rules, level: Level) -> "SoloGame":
        """Return the same deal under other rules or at another level. Moves stand while they are legal."""
        game = replace(self, level=level, lost=self._carried_losses(rules, level))
        if rules == self.record.rules:
            return game
        record = replace(self.record, rules=rules, moves=())
        for mover, move in self.position.history:
            if mover != record.replay().turn or move not in record.legal:
                break
            record = record.then(move)
        return replace(game, record=record, lingering=False)

    def renumbered(self) -> "SoloGame":
        """Drop any half-made move and bump the step, so that presses on older boards are stale."""
        return self._reset()

    def given_up(self) -> "SoloGame":
        return self._reset(
            record=replace(self.record, resigned=self.seat), offered_redeal=False, lingering=False
        )

    def after(self, outcome: Move | PartialMove) -> "SoloGame":
        """Apply the visitor's move, or half-made move."""
        return self._played(outcome) if isinstance(outcome, Move) else self._with(choice=outcome)

    def answered(self, press: Press) -> "SoloGame":
        """Apply a press about resigning or a redeal. Raises NotAllowed if it does not fit."""
        match self.state, press:
            case State.REDEAL | State.READER, (Action.RESIGN, ()) if self.choice.armed != press:
                return self._with(choice=self.choice._replace(armed=press))
            case State.REDEAL | State.READER, (Action.RESIGN, ()):
                return self.given_up()
            case State.REDEAL, (Action.UNDO, ()) if self.choice.armed:
                return self._reset()
            case State.REDEAL, (Action.KEEP, ()):
                return self._reset(offered_redeal=False)
            case State.REDEAL, (Action.REDEAL, ()):
                return self._at_this_table(self.record.redealt(self.seat), self.level, self.lost)
        raise NotAllowed(str(press))

    def continued(self, rng: Random) -> "SoloGame":
        """Make one automatic step: clear the table, or play a move with the passes that precede it."""
        if self.lingering:
            return self._with(lingering=False)
        position, legal = self.position, self.record.legal
        move = legal[0] if len(legal) == 1 else choose(view_of(position, position.turn), rng, self.level)
        game = self._played(move)
        if move == PASS and position.rules.seats > 2 and game.position.table and game.state is State.OTHERS:
            return replace(game.continued(rng), step=game.step)
        return game

    def advised(self, move: Move, evaluation: Evaluation | None = None) -> "SoloGame":
        return self._reset(advice=move, evaluation=evaluation, hints=self.hints + (self.advice is None))

    def scene(self, counted: bool = True) -> Scene:
        state, position = self.state, self.position
        if self.lingering:
            position = lingering_position(self.record.latest[0], self.record.moves[-1], self.seat)
        return Scene(
            view=view_of(position, self.seat),
            players=players_at(position.rules.seats, self.seat, self.level, self.faces),
            state=state,
            choice=self.choice,
            lingering=self.lingering,
            revealed=dict(enumerate(position.hands)) if state is State.OVER else {},
            proofs=self._proofs() if self.record.redeals and self.untouched else (),
            advice=self.advice if self._follows_advice() else None,
            resigned=self.record.resigned,
            counted=counted,
            against_durak=self.record.against_durak,
            next_against_durak=self.against_durak,
        )

    def _follows_advice(self) -> bool:
        return self.advice is not None and self.choice.leads_to(self.advice)

    def _proofs(self) -> tuple[Proof, ...]:
        """Return the hands that computers have given up since the visitor last saw a deal."""
        record = self.record
        if record.secret is None:
            return ()
        proofs: list[Proof] = []
        for count, seat in enumerate(record.redeals):
            proofs = [] if seat == self.seat else [*proofs, Proof(seat, record.hand_dealt(seat, count))]
        return tuple(proofs)

    def _carried_losses(self, rules: Rules, level: Level) -> tuple[int, ...]:
        """Return the running score, or none if the seats, teams or level change."""
        old = self.record.rules
        return self.losses if (rules.seats, rules.teams, level) == (old.seats, old.teams, self.level) else ()

    def _played(self, move: Move) -> "SoloGame":
        record = self.record.then(move)
        own_take = move == TAKE and self.position.turn == self.seat
        return self._reset(record=record, lingering=should_linger([move], record.replay()) and not own_take)

    def _reset(self, **changes: object) -> "SoloGame":
        """Apply the changes, and drop the half-made move and the hint."""
        return self._with(**{"choice": PartialMove(), "advice": None, "evaluation": None} | changes)

    def _with(self, **changes: object) -> "SoloGame":
        return replace(self, step=self.step + 1, **changes)  # type: ignore[arg-type]
