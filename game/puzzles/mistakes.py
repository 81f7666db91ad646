"""Finding a better move than one that was played: from a review, or when one's own mistake is due."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from django.urls import reverse
from django.utils.translation import gettext as _
from markupsafe import Markup

from game.board.advice import advice_for, evaluation_for, worth
from game.board.layout import Board, lay_out
from game.board.lessons import lesson_text
from game.board.markup import chip
from game.board.move_input import Action, PartialMove, Press, advance
from game.board.reasons import consequence, odds_sentence
from game.board.scene import Names, Player, Scene, State, names_for
from game.board.wording import move_label, table_name
from game.coach.decisions import Decision, judge
from game.coach.kinds import LESSON_OF, MERITS
from game.coach.timeline import decisions_in
from game.engine.moves import Move, parse_move
from game.engine.position import Position
from game.engine.record import Record
from game.engine.seat_view import SeatView, view_of
from game.progress import mistakes
from game.puzzles.exercises import Attempt, card_hint, count_hint, idea_hint
from game.puzzles.solutions import as_a_hint, idea_in
from game.review import analysis
from game.review.players import numbered, seating_for
from game.review.query import Query
from game.review.variation import BOUTS_TOLD, line_after, line_sentences
from game.throttling import queues
from game.visitors.request import Request

IDEA, CARD = 1, 2  # the steps of a hint

_judge = lru_cache(maxsize=64)(judge)  # the same few are asked for at each press


@dataclass(frozen=True)
class MistakeAttempt(Attempt):
    template = "mistake"

    link: str
    record: Record
    at: int
    due: bool = False  # it has come back, and the next one that is due follows it
    first: int | None = None  # the move with which a round of this game's mistakes began
    choice: PartialMove = field(default_factory=PartialMove)
    hints: int = 0
    answer: Move | None = None
    fault: Decision | None = None  # on the game's move, once a hint or an answer needs it
    verdict: Decision | None = None  # on the answer

    @property
    def position(self) -> Position:
        return self.record.positions[self.at]

    @property
    def view(self) -> SeatView:
        return view_of(self.position, self.position.turn)

    @property
    def found(self) -> Move | None:
        """The answer, if it is as good as the best move."""
        return self.answer if self.verdict and not self.verdict.faulty else None

    @property
    def fields(self) -> dict[str, str]:
        given = {"mine": int(self.due), "hints": self.hints, "answer": self.answer}
        extras = {name: str(value) for name, value in given.items() if value}
        extras |= {} if self.first is None else {"first": str(self.first)}
        return {"at": str(self.at)} | extras | self.choice.to_form()

    def resumed(self, form: Mapping[str, str]) -> Self:
        answer, hints = parse_move(form["answer"]) if "answer" in form else None, int(form.get("hints", 0))
        if answer not in (None, *self.position.legal()) or not 0 <= hints <= CARD:
            raise ValueError("no such move or hint")
        choice = PartialMove.parse(form).checked(self.position.legal(), self.view.hand)
        first = int(form["first"]) if "first" in form else None
        return replace(self, due="mine" in form, first=first, choice=choice, hints=hints, answer=answer)

    def advanced(self, request: Request, press: Press | None) -> Self:
        after = self._pressed(press, request.visitor.confirm) if press else self
        if not (after.hints or after.answer):
            return after
        count_hint(request)
        with queues.ANALYSIS.turn(request):
            fault = _judge(self.view, self.record.moves[self.at])
            after = replace(after, fault=fault, verdict=after.answer and _judge(self.view, after.answer))
        if press:
            cleanly = bool(after.found and not after.hints)
            mistakes.answered(request.visitor, mistakes.link_up_to(self.record, self.at), cleanly)
        return after

    def context(self, request: Request) -> dict[str, Any]:
        seat, seating = self.position.turn, seating_for(request.visitor, self.link, self.record)
        # The reader now plays this seat, so no other can be "You".
        players = (seating if seating.own == seat else numbered(len(seating.players))).players
        why, wrong = self.fault and self.fault.why, not self.found and self.verdict
        idea = LESSON_OF[why.kind] if why else self.fault and idea_in(self.fault)  # as the review has it
        return {
            "board": self._board(request, players),
            "standing": "solved" if self.found else "failed" if self.verdict else "open",
            "remark": self._remark(),
            "refutation": wrong and self._refutation(wrong, names_for(seat, players)),
            "who": seating.names[seat],  # None if the move was the reader's own
            "table_name": table_name(self.record.rules),
            "review": reverse("review:review", args=[self.link]) + Query(self.at, seat).href(),
            "following": self.found and self._next_url(request),
            "lesson": idea and lesson_text(idea),
            "odds": self.fault and self.fault.why and odds_sentence(self.fault.why),
        }

    def _pressed(self, press: Press, twice: bool) -> Self:
        if press == Press(Action.HINT):
            return replace(self, hints=min(self.hints + 1, CARD), choice=PartialMove(), answer=None)
        outcome = advance(self.position.legal(), self.choice, press, twice)
        if isinstance(outcome, Move):
            return replace(self, choice=PartialMove(), answer=outcome)
        return replace(self, choice=outcome, answer=None)

    def _board(self, request: Request, players: list[Player]) -> Board:
        """Lay out what the mover knew, and no more."""
        seat, found = self.position.turn, self.found
        view = view_of(self.position.lay(found) if found else self.position, seat)
        is_open = view.rules.seats == 2 and len(view.known) == view.opponent
        scene = Scene(
            view,
            players,
            State.OTHERS if found else State.READER,
            self.choice,
            revealed={1 - seat: view.known} if is_open else {},
            advice=self.fault.best if self.fault and self.hints == CARD and not found else None,
        )
        # The position is set apart from its game, so the cards that were picked up are always in sight.
        board = lay_out(scene, replace(request.visitor.display, show_known=True), live=not found)
        return replace(board, state=State.OVER, status=_("Right!")) if found else board

    def _remark(self) -> str:
        """Word the task, the hint, or the verdict on the answer."""
        table, fault, verdict = self.position.table, self.fault, self.verdict
        played = self.record.moves[self.at]
        if fault and self.found:
            best = {"move": move_label(fault.best, table, chip)}
            as_good = "" if self.found == fault.best else Markup(_("That is as good as %(move)s.")) % best
            reason = advice_for(self.view, evaluation_for(fault)).reason if fault.why else ""
            return Markup(" ").join(filter(None, (Markup("<b>%s</b>") % _("Right!"), as_good, reason)))
        if fault and verdict:
            if self.answer == played:
                return _("That is what was played. Try another move.")
            closer = verdict.loss < fault.loss / 2
            if closer:
                return _("Closer, but there is a stronger move.")
            if verdict.why and verdict.why.kind not in MERITS:  # a merit would give the best move away
                clause = consequence(verdict.why, verdict.played, self.view)
                return Markup(_("No: %(clause)s. Try another move.")) % {"clause": clause}
            return _("No. See below what follows, and try another move.")
        if fault and self.hints == CARD:
            return card_hint(fault.best, table)
        if fault:
            return idea_hint(as_a_hint(idea_in(fault), self.position, fault.best))
        return Markup(_("Find a better move than %(move)s")) % {"move": move_label(played, table, chip)}

    def _next_url(self, request: Request) -> str | None:
        if self.due:
            return reverse("puzzles:next_mistake") if mistakes.due_now(request.visitor) else None
        # A review opens on its costliest mistake, so go round the game until the first one tried is next.
        first, moves = self.at if self.first is None else self.first, len(self.record.moves)
        decisions = decisions_in(analysis.load(self.link, self.position.turn))
        ahead = [(at - first) % moves for at, one in decisions if one.grave]
        if later := [steps for steps in ahead if steps > (self.at - first) % moves]:
            query = {"at": (first + min(later)) % moves, "first": first}
            return reverse("puzzles:mistake", args=[self.link], query=query)
        return None

    def _refutation(self, verdict: Decision, names: Names) -> dict[str, Any]:
        """Describe play after a wrong answer, and what it costs, without naming the best move."""
        line = line_after(self.position, verdict, verdict.played, far=True)
        before, after = (
            worth(verdict.scores[move], verdict.exact) for move in (verdict.best, verdict.played)
        )
        result = _("After this move: %(after)s; after the best one: %(before)s.") % {
            "before": before,
            "after": after,
        }
        bouts = line_sentences(line, names)
        if verdict.played not in verdict.lines:
            bouts = bouts[:BOUTS_TOLD]
            result = f"{_('This is how play might have gone with these very cards.')} {result}"
        return {"bouts": bouts, "result": result}
