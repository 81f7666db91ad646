"""What is said of a day's deal: one's result beside the others', the line to share, and the days before."""

from datetime import date, timedelta
from math import ceil
from typing import Any

from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine.deal import seal
from game.engine.link import link_of
from game.progress.models import Player, Result, Streak
from game.solo.daily.deal import deal_of
from game.solo.daily.results import Others, others_than, results_of
from game.visitors.clock import end_of, today
from game.visitors.request import Request
from game.visitors.sharing import address_for_others

DAYS_LISTED = 14


def day_name(day: date) -> str:
    return dateformat.format(day, "j E")


def days_running(days: int) -> str:
    return ngettext("%(days)s day running", "%(days)s days running", days) % {"days": days}


def _next_deal() -> dict[str, str]:
    turn = end_of(today())
    hours, minutes = divmod(ceil((turn - timezone.now()).total_seconds() / 60), 60)
    words = _("The next deal is at midnight in Moscow, in %(hours)s h %(minutes)s min.")
    return {"at": turn.isoformat(), "words": words % {"hours": hours, "minutes": minutes}}


def summary(request: Request, day: date) -> dict[str, Any] | None:
    """Return the visitor's result of that day beside the others', for the end of the game."""
    own = results_of(request.visitor).filter(game__day=day).first()
    if own is None:
        return None
    others, streak = others_than(own), Streak.of(request.visitor)
    return {
        "day": day_name(day),
        "late": own.game.late,
        "outcome": own.result,
        "accuracy": own.accuracy,
        "company": _how_many_finished(others),
        "shares": [
            (result, result.label, round(100 * count / others.players) if others.players else None)
            for result, count in others.results.items()
        ],
        "usual_accuracy": None if others.accuracy is None else round(others.accuracy),
        "standing": _rank_sentence(own, others),
        "streak": days_running(streak.days),
        "best": streak.best > streak.days and streak.best,
        "line": _line_to_share(
            own, day, streak.days, address_for_others(request, reverse("solo:daily")).link
        ),
    }


def earlier_days(request: Request) -> dict[str, Any]:
    """Return the visitor's earlier results, and yesterday's secret, which anyone may see."""
    deal = deal_of(today() - timedelta(days=1))
    results = list(
        results_of(request.visitor, today() - timedelta(days=DAYS_LISTED)).filter(game__day__lt=today())
    )
    return {
        "results": results,
        "others": _others_sentence(others_than(results[0])) if results else "",
        "next": _next_deal(),
        "secret": deal.secret,
        "seal": seal(deal.secret or ""),
        "link": link_of(deal),
    }


def _how_many_finished(others: Others) -> str:
    if not others.players:
        return _("Nobody else has finished it yet.")
    words = ngettext(
        "%(count)s other player has finished it.", "%(count)s others have finished it.", others.players
    )
    return words % {"count": others.players}


def _others_sentence(others: Others) -> str:
    if not others.players:
        return ""
    words = _("The others won %(wins)s of %(games)s.") % {
        "wins": others.results[Result.WIN],
        "games": others.players,
    }
    if others.accuracy is None:
        return words
    return words + " " + _("Their mean accuracy: %(percent)s%%.") % {"percent": round(others.accuracy)}


def _rank_sentence(own: Player, others: Others) -> str:
    if own.accuracy is None or own.game.resigned or not others.less_accurate:
        return ""
    if others.less_accurate == others.measured:
        return _("So far, nobody has played it more accurately than you.")
    words = _("You played more accurately than %(percent)s%% of the others.")
    return words % {"percent": 100 * others.less_accurate // others.measured}


def _line_to_share(own: Player, day: date, days: int, address: str) -> str:
    facts = [own.get_result_display().lower()]
    if own.accuracy is not None and not own.game.resigned:
        facts.append(_("accuracy %(percent)s%%") % {"percent": own.accuracy})
    if days > 1:
        facts.append(days_running(days))
    words = _("Durak, the deal of the day for %(day)s: %(facts)s. Can you do better? %(address)s")
    return words % {"day": day_name(day), "facts": ", ".join(facts), "address": address}
