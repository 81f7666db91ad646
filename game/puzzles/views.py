"""The list of puzzles, and the boards on which a puzzle or a mistake is solved."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.board.cards import face_up
from game.board.lessons import lesson_text
from game.board.wording import VARIANT_NAMES
from game.coach.kinds import Lesson
from game.engine.faults import Malformed
from game.engine.link import record_of
from game.engine.record import Record
from game.progress.mistakes import due_now
from game.puzzles import exercises
from game.puzzles.collection import Grade, puzzles, puzzles_of, themes
from game.puzzles.mistakes import MistakeAttempt
from game.puzzles.progress import Progress, load_progress, next_puzzle, puzzle_of_the_day
from game.puzzles.solving import GRADE_NAMES, PuzzleAttempt, goal, puzzle_url
from game.review.links import with_record
from game.review.query import Query
from game.visitors import clock
from game.visitors.request import Request

VARIANTS = ("podkidnoy", "perevodnoy")
GROUP_NAMES = {
    Grade.EASY: pgettext_lazy("puzzles", "Easy"),
    Grade.MEDIUM: pgettext_lazy("puzzles", "Medium"),
    Grade.HARD: pgettext_lazy("puzzles", "Hard"),
}
MARK_NAMES = {
    "clean": gettext_lazy("solved"),
    "solved": gettext_lazy("solved"),
    "tried": gettext_lazy("tried"),
}


@never_cache
@require_safe
def index(request: Request) -> HttpResponse:
    progress = load_progress(request.visitor)
    daily = puzzle_of_the_day(progress, clock.today())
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
        "suited": puzzle_url(next_puzzle(progress)),
        "suited_grade": GRADE_NAMES[progress.grade],
        "due": due_now(request.visitor).count(),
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
    return redirect("puzzles:puzzle", puzzle_of_the_day(load_progress(request.visitor), clock.today()).number)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: Request, number: int) -> HttpResponse:
    if number not in puzzles():
        raise Http404("No such puzzle.")
    return exercises.respond(request, PuzzleAttempt.begin(puzzles()[number]))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@with_record
def mistake(request: Request, link: str, record: Record) -> HttpResponse:
    at = Query.parse(request.POST or request.GET, record).at
    if at == len(record.moves) or len(record.positions[at].legal()) < 2:
        return redirect(reverse("review:review", args=[link], query={"at": at}))
    return exercises.respond(request, MistakeAttempt(link, record, at))


@never_cache
@require_safe
def next_mistake(request: Request) -> HttpResponse:
    """Redirect to the visitor's first mistake that is due, or else to the list of puzzles."""
    for due in due_now(request.visitor):
        try:
            at = len(record_of(due.link).moves) - 1
        except Malformed:
            continue
        return redirect(reverse("puzzles:mistake", args=[due.link], query={"at": at, "mine": 1}))
    return redirect(reverse("puzzles:index", fragment="mine"))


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
    unsolved = [puzzles()[number] for number in numbers if number not in progress.solved]
    firsts = {grade: next((one for one in unsolved if one.grade is grade), None) for grade in Grade}
    return {
        "id": theme,
        "lesson": lesson_text(theme),
        "solved": len(progress.solved.intersection(numbers)),
        "total": len(numbers),
        "grades": [
            (GROUP_NAMES[grade], puzzle_url(first, theme)) for grade, first in firsts.items() if first
        ],
        "next": puzzle_url(next_puzzle(progress, theme=theme), theme),
    }
