"""The figures of the statistics page. All come from stored rows, and no game is replayed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import mean
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game.ai import Level
from game.board.cast import drawn_name
from game.board.lessons import lesson_text
from game.board.wording import LEVEL_NAMES, VARIANT_NAMES, seats_name, table_name
from game.coach.kinds import LESSON_OF
from game.engine.variants import SEAT_COUNTS, Rules, rules_from_json
from game.progress.history import table_group
from game.progress.models import RECENT_GAMES, Game, Player, Streak, Tally
from game.progress.rating import anchors, odds_of_losing
from game.progress.rating_history import rating_now
from game.progress.trends import Point, trend_of
from game.visitors import clock
from game.visitors.models import Visitor

KIND_NAMES = VARIANT_NAMES | {
    "table": gettext_lazy("Durak at a table"),
    "daily": gettext_lazy("Deal of the day"),
    "room": gettext_lazy("Games with friends"),
    Game.STRANGERS: gettext_lazy("Games with strangers"),
}
_ROUTES = {"room": "rooms:friends", Game.STRANGERS: "matchmaking:people"}
# The turned-up card is always a trump, which leaves 8 among the other 35 cards; a hand holds 6.
EXPECTED_TRUMPS = 6 * 8 / 35
TRUMPS_VARIANCE = EXPECTED_TRUMPS * (27 / 35) * (29 / 34)  # hypergeometric
_HEADROOM = 60  # rating points beyond the line and the levels
_TABLES = [*(Rules(seats=seats) for seats in SEAT_COUNTS), *(Rules(seats=n, teams=True) for n in (4, 6))]


def rating_summary(visitor: Visitor) -> dict[str, Any] | None:
    points = [Point(*row) for row in visitor.rating_points.values_list("games", "value", "deviation")]
    if not points:
        return None
    ends = visitor.rating_points.filter(games__in=(points[0].game, points[-1].game))
    dates = list(ends.values_list("rated_at", flat=True))
    rating, levels = rating_now(points[-1].value, points[-1].margin, dates[-1]), anchors()
    heights = [*levels.values(), *(point.value for point in points)]
    marks = {float(value): f"{LEVEL_NAMES[level]} {value}" for level, value in levels.items()}
    nearest = min(levels, key=lambda level: abs(levels[level] - rating.value))
    return {
        "value": round(rating.value),
        "deviation": round(rating.deviation),
        "provisional": rating.provisional,
        "games": points[-1].game,
        "nearest": LEVEL_NAMES[nearest],
        "score": round(100 * (1 - odds_of_losing(rating.value, levels[nearest]))),
        "trend": trend_of(points, dates, min(heights) - _HEADROOM, max(heights) + _HEADROOM, marks),
    }


def accuracy_summary(visitor: Visitor) -> dict[str, Any] | None:
    """Sum up the last analysed games: the accuracy of those without hints, and the commonest mistake."""
    analysed = Player.objects.history_of(visitor).filter(accuracy__isnull=False)
    rows = list(analysed.values_list("accuracy", "hints", "mistakes")[:RECENT_GAMES])
    mistake = _commonest_mistake(mistakes or {} for _percent, _hints, mistakes in rows)
    percents = [percent or 0 for percent, hints, _mistakes in rows if not hints]
    if not percents:
        return mistake and {"mistake": mistake}
    over = ngettext(
        "over %(games)s analysed game without hints",
        "over %(games)s analysed games without hints",
        len(percents),
    ) % {"games": len(percents)}
    return {"value": round(mean(percents)), "over": over, "mistake": mistake}


def sections(visitor: Visitor) -> list[dict[str, Any]]:
    """Return the tallies of each kind of game."""
    tallies: defaultdict[str, dict[str, Tally]] = defaultdict(dict)
    for tally in visitor.tallies.all():
        tallies[tally.kind][tally.group] = tally
    names = {table_group(rules): seats_name(rules) for rules in _TABLES}
    names |= {str(level): str(name) for level, name in LEVEL_NAMES.items()}
    streak = Streak.of(visitor)
    return [_section(kind, tallies[kind], names, streak if kind == "daily" else None) for kind in KIND_NAMES]


def game_rows(seats: Sequence[Player]) -> list[dict[str, Any]]:
    """Describe the games of these seats, with whom each was against."""
    others = Player.objects.filter(game__in=[seat.game_id for seat in seats]).order_by("seat")
    company: defaultdict[int, dict[int, str]] = defaultdict(dict)
    drawn = {seat.game_id for seat in seats if seat.game.kind == Game.STRANGERS}
    for game, seat, name, level in others.values_list("game", "seat", "name", "level"):
        person = drawn_name(name) if game in drawn else name
        company[game][seat] = str(LEVEL_NAMES[Level(level)]) if level else person
    return [
        {
            "player": seat,
            "table": table_name(rules_from_json(seat.game.rules)),
            # Computers of one level are named once.
            "against": ", ".join(
                dict.fromkeys(name for at, name in company[seat.game_id].items() if name and at != seat.seat)
            ),
        }
        for seat in seats
    ]


def _section(
    kind: str, tallies: dict[str, Tally], names: dict[str, str], days: Streak | None
) -> dict[str, Any]:
    """Describe one kind of game. With `days`, its streak is of days running, which outlives a reset."""
    if Tally.WITH_HINTS in tallies:
        names = names | {Tally.WITHOUT_HINTS: _("Without hints"), Tally.WITH_HINTS: _("With hints")}
    total = tallies.get(Tally.ALL) or Tally()
    if days:
        streaks = [(_("Days running"), days.on(clock.today())), (_("Most days running"), days.best)]
    else:
        streaks = [(_("Wins in a row"), total.streak), (_("Most wins in a row"), total.best_streak)]
    results = [(_("Wins"), total.wins), (_("Draws"), total.draws), (_("Losses"), total.losses)]
    return {
        "kind": kind,
        "route": _ROUTES.get(kind, f"solo:{kind}"),
        "name": KIND_NAMES[kind],
        "total": total,
        "figures": [*results, *streaks] if total.games else streaks if days and days.best else [],
        "groups": [(name, tallies[group]) for group, name in names.items() if group in tallies and not days],
        "pogony": total.pogony_given or total.pogony_received,
        "trumps": total.deals and _trumps_sentence(total),
    }


def _trumps_sentence(total: Tally) -> str:
    expected, spread = EXPECTED_TRUMPS * total.deals, 2 * sqrt(TRUMPS_VARIANCE * total.deals)
    return ngettext(
        "Trumps dealt in %(deals)s deal: %(yours)s to you, %(theirs)s to the computer. "
        "Chance gives each %(expected)s on average, and nearly always from %(low)s to %(high)s.",
        "Trumps dealt in %(deals)s deals: %(yours)s to you, %(theirs)s to the computer. "
        "Chance gives each %(expected)s on average, and nearly always from %(low)s to %(high)s.",
        total.deals,
    ) % {
        "deals": total.deals,
        "yours": total.trumps,
        "theirs": total.computer_trumps,
        "expected": number_format(round(expected, 1), 1),
        "low": max(0, round(expected - spread)),
        "high": round(expected + spread),
    }


def _commonest_mistake(games: Iterable[dict[str, int]]) -> dict[str, Any] | None:
    """Count kinds of mistake that share a lesson as one."""
    kinds: Counter[str] = sum(map(Counter, games), Counter())
    lessons = Counter(lesson for kind, lesson in LESSON_OF.items() for _each in range(kinds[kind]))
    if not lessons:
        return None
    [(lesson, count)] = lessons.most_common(1)
    return {"lesson": lesson_text(lesson), "count": count, "total": lessons.total()}
