"""The list of puzzles, and the board on which one is solved."""

from itertools import groupby, pairwise
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from markupsafe import Markup

from game.board.chronicle import told
from game.board.laying import Action, NotAllowed, parse_press
from game.board.layout import face_up, lay_out
from game.board.markup import chip
from game.board.notices import Notice
from game.board.scene import State
from game.board.wording import VARIANT_NAMES, move_label
from game.engine.moves import PASS
from game.study.puzzles.attempt import Attempt, attempt_from_form, attempt_to_form
from game.study.puzzles.collection import Grade, Puzzle, puzzle_of, puzzles, shelf
from game.study.puzzles.lines import perfect_line
from game.study.puzzles.progress import Progress, progress_from_json, progress_to_json
from game.study.puzzles.wording import GRADE_NAMES, SHELF_NAMES
from game.visitor import limits, queues, session
from game.visitor.pages import board_or_page, is_htmx
from game.visitor.preferences import load_preferences

KEY = "puzzles"
VARIANTS = ("podkidnoy", "perevodnoy")


@never_cache
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    progress, daily = _progress(request), puzzle_of(timezone.localdate())
    position = daily.position
    context = {
        "daily": daily,
        "daily_grade": GRADE_NAMES[daily.grade],
        "daily_solved": daily.number in progress.solved,
        "hands": [face_up(hand, position.trump.suit, "suit") for hand in position.hands],
        "trump_suit": position.trump.suit,
        "goal": _goal(daily),
        "solved": len(progress.solved),
        "clean": len(progress.solved - progress.stumbled),
        "total": len(puzzles()),
        "variants": [
            (VARIANT_NAMES[variant], [_shelf(variant, grade, progress) for grade in Grade])
            for variant in VARIANTS
        ],
    }
    return render(request, "study/puzzles/index.html", context)


@never_cache
@require_safe
def today(request: HttpRequest) -> HttpResponse:
    return redirect("study:puzzle", puzzle_of(timezone.localdate()).number)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@session.retrying
def solve(request: HttpRequest, number: int) -> HttpResponse:
    if number not in puzzles():
        raise Http404("No such puzzle.")
    attempt = Attempt.begin(puzzles()[number])
    if request.method != "POST":
        return _show(request, attempt)
    try:
        attempt = attempt_from_form(attempt.puzzle, request.POST.dict())
        press = parse_press(request.POST.get("do", ""))
    except ValueError:
        return _show(request, attempt, Notice.MALFORMED)
    if press.action is Action.HINT and not limits.allow(request, "hints"):
        return _show(request, attempt, Notice.TOO_MANY_HINTS, status=429)
    twice = load_preferences(request.session).confirm
    try:
        with queues.MASTER_MOVES.turn(request):
            attempt = attempt.press(press, twice)
            attempt = attempt if is_htmx(request) else attempt.until_visitor()
    except NotAllowed:
        return _show(request, attempt, Notice.ILLEGAL)
    _note(request, attempt)
    return _show(request, attempt)


def _progress(request: HttpRequest) -> Progress:
    return session.load(request.session, KEY, progress_from_json) or Progress()


def _note(request: HttpRequest, attempt: Attempt) -> None:
    if attempt.solved or attempt.stumbled:
        session.begin(request)
        before = _progress(request)
        after = before.after(attempt.puzzle.number, attempt.solved, attempt.stumbled)
        if after != before:
            session.save(request.session, KEY, progress_to_json(after), progress_from_json)


def _shelf(variant: str, grade: Grade, progress: Progress) -> dict[str, Any]:
    numbers = [puzzle.number for puzzle in shelf(variant, grade)]
    return {
        "grade": grade,
        "name": SHELF_NAMES[grade],
        "marks": [(number, progress.mark(number)) for number in numbers],
        "solved": len(progress.solved.intersection(numbers)),
        "next": next((number for number in numbers if number not in progress.solved), None),
    }


def _following(puzzle: Puzzle, progress: Progress) -> int | None:
    """The next unsolved puzzle of the same kind."""
    others = [one.number for one in shelf(puzzle.variant, puzzle.grade) if one is not puzzle]
    unsolved = (number for number in others if number not in progress.solved)
    return min(unsolved, key=lambda number: (number < puzzle.number, number), default=None)


def _goal(puzzle: Puzzle) -> str:
    return _("Find the only way to win.") if puzzle.wins else _("Find the only way to a draw.")


def _show(
    request: HttpRequest, attempt: Attempt, notice: Notice | None = None, status: int = 200
) -> HttpResponse:
    puzzle, preferences = attempt.puzzle, load_preferences(request.session)
    context = {
        "puzzle": puzzle,
        "attempt": attempt,
        "fields": attempt_to_form(attempt),
        "board": lay_out(attempt.scene(), preferences),
        "notice": notice,
        "remark": _remark(attempt),
        "refutation": attempt.slip is not None and _refutation(request, attempt, attempt.slip),
        "goal": _goal(puzzle),
        "grade": GRADE_NAMES[puzzle.grade],
        "variant_name": VARIANT_NAMES[puzzle.variant],
        "following": _following(puzzle, _progress(request)),
    }
    return board_or_page(request, "study/puzzles/board.jinja", "study/puzzles/puzzle.html", context, status)


def _remark(attempt: Attempt) -> str:
    sitting, wins = attempt.sitting, attempt.puzzle.wins
    if attempt.solved:
        return _("Solved, with a hint.") if attempt.stumbled else _("Solved: every move was right.")
    if attempt.slip is not None:
        if sitting.state is State.OVER:
            return _("Not solved. Try again!")
        if wins:
            return _("That lets the win go. Play on to see why, or start again.")
        return _("That loses. Play on to see why, or start again.")
    if sitting.advice:
        label = move_label(sitting.advice, sitting.position.table, chip)
        return Markup(_("The right move: %(move)s")) % {"move": label}
    if not sitting.record.moves:
        return _goal(attempt.puzzle)
    return _("Right! Now see it through.")


def _refutation(request: HttpRequest, attempt: Attempt, slip: int) -> dict[str, Any]:
    """The wrong move and the best play after it, a list of sentences for each bout."""
    record, names = attempt.sitting.record, attempt.scene().names
    with queues.MASTER_MOVES.turn(request):
        line = [record.positions[slip], *perfect_line(record.positions[slip + 1])]
    steps = [(before, after.history[-1][1]) for before, after in pairwise(line) if before.legal() != [PASS]]
    bouts = [
        [told(move, position.table, names[position.turn]) for position, move in bout]
        for _count, bout in groupby(steps, key=lambda step: len(step[0].bouts))
    ]
    return {"bouts": bouts, "draw": line[-1].result == "draw"}
