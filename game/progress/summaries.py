"""The top of the statistics page: the rating, the accuracy, and the commonest mistake."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from statistics import mean
from typing import Any

from django.contrib.sessions.backends.base import SessionBase

from game.board.wording import LEVEL_NAMES
from game.progress.history import Finished
from game.progress.rating import anchors, odds_of_losing
from game.progress.rating_history import rating_now, rating_points
from game.progress.trends import Point, trend_of
from game.review.accuracy import Accuracy, lesson_of

_HEADROOM = 60  # rating points beyond the line and the levels


def rating_progress(session: SessionBase) -> dict[str, Any] | None:
    stored = list(rating_points(session))
    if not stored:
        return None
    rating, levels = rating_now(stored[-1]), anchors()
    points = [Point(one.games, one.rated_at, one.value, one.deviation) for one in stored]
    heights = [*levels.values(), *(point.value for point in points)]
    marks = {float(value): f"{LEVEL_NAMES[level]} {value}" for level, value in levels.items()}
    nearest = min(levels, key=lambda level: abs(levels[level] - rating.value))
    return {
        "value": round(rating.value),
        "deviation": round(rating.deviation),
        "provisional": rating.provisional,
        "games": stored[-1].games,
        "nearest": LEVEL_NAMES[nearest],
        "score": round(100 * (1 - odds_of_losing(rating.value, levels[nearest]))),
        "trend": trend_of(points, min(heights) - _HEADROOM, max(heights) + _HEADROOM, marks),
    }


def accuracy_progress(games: Sequence[Finished], figures: Mapping[str, Accuracy]) -> dict[str, Any] | None:
    """Over the games without hints whose accuracy is known. They come newest first."""
    known = [game for game in reversed(games) if game.link in figures and not game.hints]
    if not known:
        return None
    points = [Point(at, game.finished_at, figures[game.link].percent) for at, game in enumerate(known)]
    low = 50 if min(point.value for point in points) >= 50 else 0
    return {
        "value": round(mean(point.value for point in points)),
        "games": len(points),
        "trend": trend_of(points, low, 100, {mark: f"{mark}%" for mark in (low, (low + 100) // 2, 100)}),
    }


def commonest_mistake(figures: Collection[Accuracy]) -> dict[str, Any] | None:
    """Kinds that share a lesson count as one."""
    lessons: Counter[tuple[str, str]] = Counter()
    for accuracy in figures:
        for kind, count in accuracy.mistakes.items():
            lessons[lesson_of(kind)] += count
    if not lessons:
        return None
    [((title, url), count)] = lessons.most_common(1)
    return {"title": title, "url": url, "count": count, "total": lessons.total()}
