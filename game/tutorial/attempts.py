"""A learner's place in a lesson: what a press does there, and the board that shows it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from django.utils.html import escape
from markupsafe import Markup

from game.ai import Level
from game.board.buttons import Button
from game.board.cards import ShownCard
from game.board.layout import Board, lay_out
from game.board.markup import chip, macro
from game.board.move_input import Action, NotAllowed, PartialMove, Press, advance, intended
from game.board.scene import Display, Scene, State
from game.board.wording import SUIT_NAMES, card_name
from game.engine.cards import SUITS, Card, parse_card
from game.engine.moves import Move
from game.engine.position import Position
from game.engine.seat_view import view_of
from game.solo.opponents import players_at
from game.tutorial.lessons import LEARNER, Lesson, Step

_NAMED_SUIT = Markup('<span class="named-suit"><span aria-hidden="true">{}</span>{}</span>')


@dataclass(frozen=True)
class Attempt:
    lesson: Lesson
    at: int = 0
    choice: PartialMove = field(default_factory=PartialMove)

    @classmethod
    def parse(cls, lesson: Lesson, form: Mapping[str, str]) -> Self:
        """Read what `fields` wrote. Raises ValueError unless the lesson could reach it."""
        attempt = cls(lesson, int(form.get("step", "")), PartialMove.parse(form))
        if not 0 <= attempt.at < len(lesson.steps):
            raise ValueError("the lesson has no such step")
        position = attempt.position
        if not attempt._leads_on(attempt.choice.checked(position.legal(), position.hands[LEARNER])):
            raise ValueError("the lesson has no such move")
        return attempt

    @property
    def fields(self) -> dict[str, str]:
        return {"step": str(self.at), **self.choice.to_form()}

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.at]

    @property
    def position(self) -> Position:
        return self.lesson.positions[self.at]

    @property
    def state(self) -> State:
        return State.OVER if self.position.outcome else State.READER if self.step.task else State.OTHERS

    @property
    def text(self) -> Markup:
        """The step's text, with its cards and suits drawn."""

        def drawn(match: re.Match[str]) -> str:
            if match[1] not in SUITS:
                return chip(parse_card(match[1]))
            suit = SUITS.index(match[1])
            return _NAMED_SUIT.format(macro("suit", suit), SUIT_NAMES[suit])

        return Markup(re.sub(r"\[(\w\w?)]", drawn, escape(str(self.step.text))))

    def pressed(self, press: Press, twice: bool) -> Self:
        """Apply a press. A card that is not the task's only gets its reason. Raises NotAllowed."""
        step, following = self.step, type(self)(self.lesson, self.at + 1)
        if self.state is State.OTHERS and press == Press(Action.CONTINUE):
            return following
        if self.state is not State.READER:
            raise NotAllowed(str(press))
        if step.find and str(press) == f"card {step.find}":
            return following
        if not step.find and press.action is not Action.WHY:
            outcome = advance(self.position.legal(), self.choice, press, twice)
            if self._leads_on(outcome):
                return following if isinstance(outcome, Move) else replace(self, choice=outcome)
        card = self.choice.raised if press.action is Action.TARGET else next(iter(press.cards), None)
        if card not in self.position.hands[LEARNER]:
            raise NotAllowed(str(press))
        return replace(self, choice=self.choice._replace(why=card))

    def board(self, display: Display) -> Board:
        """Lay out the usual board, with only the task's cards and buttons left to play."""
        position, step, choice = self.position, self.step, self.choice
        scene = Scene(
            view=view_of(position, LEARNER),
            players=players_at(position.rules.seats, LEARNER, Level.NOVICE),
            state=self.state,
            choice=choice._replace(why=None),
            revealed=dict(enumerate(position.hands)) if position.outcome else {},
            advice=self._task if step.shows == "move" else None,
            hints=False,
        )
        board = lay_out(scene, display)
        hand = [shown and self._card(shown) for shown in board.hand]
        asked = (
            shown.why or self._otherwise(shown.card) for shown in hand if shown and shown.card == choice.why
        )
        return replace(
            board,
            hand=hand,
            buttons=tuple(self._button(one) for one in board.buttons if one.press.action is not Action.SKIP),
            status=board.status if choice.armed or position.outcome else str(step.task),
            why=next(asked, ""),
        )

    @property
    def _task(self) -> Move | None:
        return self.step.moves[0] if self.step.task and not self.step.find else None

    def _leads_on(self, outcome: Move | PartialMove) -> bool:
        """Tell whether this is the task's move, or a beginning of it."""
        task = self._task
        if isinstance(outcome, Move):
            return outcome == task
        if outcome.armed:
            return task is not None and intended(self.position.legal(), outcome) == task
        return {*outcome.laid, outcome.raised} <= {*(task.laid if task else ()), None}

    def _allows(self, press: Press) -> bool:
        try:
            return self.pressed(press, twice=False).choice.why is None
        except NotAllowed:
            return False

    def _card(self, shown: ShownCard) -> ShownCard:
        if not shown.press or not shown.enabled or shown.why or self._allows(shown.press):
            return shown
        press, why = Press(Action.WHY, (shown.card,)), self._otherwise(shown.card)
        return ShownCard(shown.card, shown.trump_suit, press, marks="legal", why=why)

    def _button(self, button: Button) -> Button:
        if button.press.action is Action.CONTINUE:
            return button._replace(marks="primary")  # without "automatic", no script presses it
        return button._replace(enabled=self._allows(button.press))

    def _otherwise(self, card: Card) -> str:
        return str(self.step.otherwise) % {"card": card_name(card)}
