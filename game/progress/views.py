"""The statistics page, and its reset."""

from math import sqrt
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.board.wording import LEVEL_NAMES, VARIANT_NAMES, company_name, table_name
from game.engine.variants import SEAT_COUNTS, Rules
from game.progress import summaries
from game.progress.history import Finished, finished_games
from game.progress.streak import load_streak
from game.progress.tallies import (
    EXPECTED_TRUMPS,
    TRUMPS_VARIANCE,
    WITH_HINTS,
    WITHOUT_HINTS,
    Score,
    load_score,
    outcome,
    reset_score,
    table_group,
)
from game.review.accuracy import Accuracy, accuracy_of
from game.visitors import sessions
from game.visitors.days import today
from game.visitors.pages import DAILY, TABLE

NAMES = VARIANT_NAMES | {TABLE: gettext_lazy("Durak at a table"), DAILY: gettext_lazy("Deal of the day")}
TABLES = [
    *(Rules(seats=seats) for seats in SEAT_COUNTS),
    *(Rules(seats=seats, teams=True) for seats in (4, 6)),
]


@never_cache
@require_safe
def show(request: HttpRequest) -> HttpResponse:
    sections = [_section(variant, load_score(request.session, variant)) for variant in NAMES]
    games, streak = finished_games(request.session, sealed_too=True), load_streak(request.session)
    figures = accuracy_of([game.link for game in games], request.session)
    context = {
        "rating": summaries.rating_progress(request.session),
        "accuracy": summaries.accuracy_progress(games, figures),
        "mistake": summaries.commonest_mistake(figures.values()),
        "sections": sections,
        "streak": {"days": streak.on(today()), "best": streak.best},
        "games": [_row(game, figures.get(game.link)) for game in games],
    }
    return render(request, "progress/stats.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sessions.retrying
def reset(request: HttpRequest, variant: str) -> HttpResponse:
    """GET asks first."""
    if variant not in NAMES:
        raise Http404("No such variant.")
    if request.method != "POST":
        return render(request, "progress/reset.html", {"name": NAMES[variant]})
    reset_score(request.session, variant)
    return redirect("progress:stats")


def _row(game: Finished, accuracy: Accuracy | None) -> dict[str, Any]:
    return {
        "link": None if game.sealed else game.link,
        "accuracy": accuracy,
        "outcome": outcome(game.record),
        "variant": table_name(game.record.rules),
        "level": LEVEL_NAMES[game.level],
        "hints": game.hints,
        "finished_at": game.finished_at,
    }


def _section(variant: str, score: Score) -> dict[str, Any]:
    groups = [(company_name(rules), score.of(table_group(rules))) for rules in TABLES]
    groups += [(str(name), score.of(level)) for level, name in LEVEL_NAMES.items()]
    if score.of(WITH_HINTS).games:
        groups += [(_("Without hints"), score.of(WITHOUT_HINTS)), (_("With hints"), score.of(WITH_HINTS))]
    expected, spread = EXPECTED_TRUMPS * score.deals, 2 * sqrt(TRUMPS_VARIANCE * score.deals)
    return {
        "variant": variant,
        "game": f"solo:{variant}",
        "name": NAMES[variant],
        "score": score,
        "total": score.of(),
        "groups": [(name, tally) for name, tally in groups if tally.games and variant != DAILY],
        "expected": expected,
        "usual": (max(0, round(expected - spread)), round(expected + spread)),
    }
