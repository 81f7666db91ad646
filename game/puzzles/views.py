"""The list of puzzles, and the board on which one is solved."""

from itertools import groupby, pairwise
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.board.cards import face_up
from game.board.game_log import chip_sentence
from game.board.layout import lay_out
from game.board.lessons import lesson_text
from game.board.move_input import Action, NotAllowed, parse_press
from game.board.notices import Notice
from game.board.wording import VARIANT_NAMES
from game.coach.kinds import Lesson
from game.engine.moves import PASS
from game.progress import mistakes
from game.puzzles.attempt import Attempt, attempt_from_form, attempt_to_form
from game.puzzles.choosing import suited
from game.puzzles.collection import Grade, Puzzle, daily_puzzle, puzzles, puzzles_of, themes
from game.puzzles.lines import perfect_line
from game.puzzles.progress import Progress, load_progress, record_attempt
from game.puzzles.wording import GRADE_NAMES, GROUP_NAMES, MARK_NAMES, goal, remark
from game.throttling import limits, queues
from game.visitors.pages import render_board
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor

VARIANTS = ("podkidnoy", "perevodnoy")


@never_cache
@require_safe
def index(request: Request) -> HttpResponse:
    progress, daily = load_progress(request.visitor), daily_puzzle(timezone.localdate())
    position = daily.position
    context = {
        "daily": daily,
        "daily_grade": GRADE_NAMES[daily.grade],
        "daily_solved": daily.number in progress.solved,
        "hands": [face_up(hand, position.trump.suit, "suit") for hand in position.hands],
        "trump_suit": position.trump.suit,
        "goal": goal(daily),
        "solved": len(progress.solved),
        "clean": len(progress.solved - progress.flawed),
        "total": len(puzzles()),
        "suited": _link(suited(progress)),
        "suited_grade": GRADE_NAMES[progress.grade],
        "due": mistakes.due_now(request.visitor).count(),
        "mistakes": sorted(request.visitor.mistakes.values_list("due", flat=True)),
        "themes": [_theme(theme, progress) for theme in themes()],
        "variants": [
            (VARIANT_NAMES[variant], [_group(variant, grade, progress) for grade in Grade])
            for variant in VARIANTS
        ],
    }
    return render(request, "puzzles/index.html", context)


@never_cache
@require_safe
def today(request: Request) -> HttpResponse:
    return redirect("puzzles:puzzle", daily_puzzle(timezone.localdate()).number)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def solve(request: Request, number: int) -> HttpResponse:
    if number not in puzzles():
        raise Http404("No such puzzle.")
    attempt = Attempt.begin(puzzles()[number])
    try:
        attempt = attempt_from_form(attempt.puzzle, (request.POST or request.GET).dict())
        press = parse_press(request.POST.get("do", "")) if request.method == "POST" else None
    except ValueError:
        return _show(request, attempt, Notice.MALFORMED)
    if press is None:
        return _show(request, attempt)
    if press.action is Action.HINT and not limits.allow(request, "hints"):
        return _show(request, attempt, Notice.TOO_MANY_HINTS, status=429)
    twice = request.visitor.confirm
    try:
        with queues.MASTER_MOVES.turn(request):
            attempt = attempt.press(press, twice)
            attempt = attempt if request.htmx else attempt.until_visitor()
    except NotAllowed:
        return _show(request, attempt, Notice.ILLEGAL)
    if attempt.solved or attempt.flawed:
        record_attempt(ensure_visitor(request), attempt.puzzle, attempt.solved, attempt.flawed)
    return _show(request, attempt) if request.htmx else redirect(_address(attempt))


def _address(attempt: Attempt) -> str:
    return reverse("puzzles:puzzle", args=[attempt.puzzle.number], query=attempt_to_form(attempt))


def _group(variant: str, grade: Grade, progress: Progress) -> dict[str, Any]:
    numbers = [puzzle.number for puzzle in puzzles_of(variant, grade)]
    marks = {number: progress.mark(number) for number in numbers}
    return {
        "id": f"{variant}-{grade}",
        "name": GROUP_NAMES[grade],
        "marks": [(number, mark, MARK_NAMES.get(mark)) for number, mark in marks.items()],
        "solved": len(progress.solved.intersection(numbers)),
        "next": next((number for number in numbers if number not in progress.solved), None),
    }


def _theme(theme: Lesson, progress: Progress) -> dict[str, Any]:
    numbers = [puzzle.number for puzzle in puzzles().values() if puzzle.theme is theme]
    return {
        "id": theme,
        "lesson": lesson_text(theme),
        "solved": len(progress.solved.intersection(numbers)),
        "total": len(numbers),
        "next": _link(suited(progress, theme=theme), theme),
    }


def _link(puzzle: Puzzle | None, theme: Lesson | None = None) -> str:
    return (
        reverse("puzzles:puzzle", args=[puzzle.number], query={"theme": theme} if theme else None)
        if puzzle
        else ""
    )


def _show(
    request: Request, attempt: Attempt, notice: Notice | None = None, status: int = 200
) -> HttpResponse:
    puzzle = attempt.puzzle
    progress = load_progress(request.visitor)
    context = {
        "puzzle": puzzle,
        "attempt": attempt,
        "fields": attempt_to_form(attempt),
        "address": _address(attempt),
        "board": lay_out(attempt.scene(), request.visitor.display),
        "notice": notice,
        "remark": remark(attempt, solved_before=puzzle.number in progress.solved),
        "refutation": attempt.slip is not None and _refutation(request, attempt, attempt.slip),
        "goal": goal(puzzle),
        "grade": GRADE_NAMES[puzzle.grade],
        "variant_name": VARIANT_NAMES[puzzle.variant],
        "following": _link(suited(progress, puzzle, attempt.series), attempt.series),
        "afresh": _link(puzzle, attempt.series),
        # Until then, the theme would give away the first hint.
        "theme": (attempt.series or attempt.solved or attempt.flawed)
        and puzzle.theme
        and lesson_text(puzzle.theme),
    }
    return render_board(request, "puzzles/board.jinja", "puzzles/puzzle.html", context, status)


def _refutation(request: Request, attempt: Attempt, slip: int) -> dict[str, Any]:
    """The wrong move and the best play after it, a list of sentences for each bout."""
    record, names = attempt.sitting.record, attempt.scene().names
    with queues.MASTER_MOVES.turn(request):
        line = [record.positions[slip], *perfect_line(record.positions[slip + 1])]
    steps = [(before, after.history[-1][1]) for before, after in pairwise(line) if before.legal() != [PASS]]
    bouts = [
        [chip_sentence(move, position.table, names[position.turn]) for position, move in bout]
        for _count, bout in groupby(steps, key=lambda step: len(step[0].bouts))
    ]
    return {"bouts": bouts, "draw": line[-1].result == "draw"}
