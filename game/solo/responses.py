"""A sitting as a response: the board alone for htmx, the whole page otherwise."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from game.board.advice import advice_for
from game.board.layout import lay_out
from game.board.move_input import PartialMove
from game.board.notices import Notice
from game.board.scene import State
from game.board.table_form import PRESETS, USUAL_RULES, TableForm
from game.board.wording import LEVEL_NAMES
from game.engine.deal import seal
from game.engine.link import link_of
from game.engine.variants import VARIANTS, variant_of
from game.progress.rating_history import change_in
from game.progress.streak import load_streak
from game.progress.tallies import Score, load_score
from game.solo import usual_rules
from game.solo.daily import wording as daily
from game.solo.daily.deal import is_current, is_sealed
from game.solo.opponents import company
from game.solo.practice import own_record
from game.solo.solo_game import CUT_LIMIT, VISITOR, SoloGame
from game.solo.titles import PAGES
from game.visitors.pages import DAILY, PRACTICE, TABLE, board_or_page, is_htmx
from game.visitors.preferences import Preferences, load_preferences


def answer(
    request: HttpRequest, slot: str, sitting: SoloGame | None, notice: Notice | None = None, status: int = 200
) -> HttpResponse:
    """The reply to a press. A plain form gets a redirect, so that a reload never posts again."""
    # The end of yesterday's deal is shown only now: its address already has today's.
    if is_htmx(request) or status != 200 or (slot == DAILY and sitting and not is_current(sitting)):
        return show_board(request, slot, sitting, notice, status)
    return redirect(f"{request.path}?notice={notice.name.lower()}" if notice else request.path)


def show_board(
    request: HttpRequest, slot: str, sitting: SoloGame | None, notice: Notice | None = None, status: int = 200
) -> HttpResponse:
    preferences = load_preferences(request.session)
    context: dict[str, Any] = {"slot": slot, "page": PAGES[slot], "notice": notice}
    if slot == DAILY:
        context["days"] = partial(daily.earlier_days, request)
    if sitting:
        score = None if slot == PRACTICE else load_score(request.session, slot)
        template = "solo/board.jinja"
        context |= _game(request, slot, sitting, preferences, score)
        context["usual_on_offer"] = usual_rules.is_on_offer(request.session, sitting)
        context["setup"] = slot == TABLE and partial(table_setup, request, sitting)
    else:
        template = "solo/dealing.jinja"
        context |= {
            "display": preferences,
            "deals_by_itself": notice not in (Notice.GONE, Notice.NO_COOKIES),
            "needs_cookies": notice is Notice.NO_COOKIES,
        }
    return board_or_page(request, template, "solo/play.html", context, status)


def table_setup(
    request: HttpRequest, sitting: SoloGame | None, form: TableForm | None = None
) -> dict[str, Any]:
    """What the form for a new table needs. It opens on the last table, or else on the usual one."""
    rules, level = (
        (sitting.record.rules, sitting.level)
        if sitting
        else (USUAL_RULES, load_preferences(request.session).level)
    )
    return {
        "form": form or TableForm.showing(rules, level),
        "presets": [
            {"name": name, "label": label, "players": company(choices["seats"], VISITOR, level)}
            for name, (label, choices) in PRESETS.items()
        ],
        "has_game": sitting is not None,
        "gives_up": sitting and sitting.state is not State.OVER and not sitting.is_out,
    }


def _game(
    request: HttpRequest, slot: str, sitting: SoloGame, preferences: Preferences, score: Score | None
) -> dict[str, Any]:
    scene, record = sitting.scene(counted=score is not None), sitting.record
    if sitting.day:
        # Giving up at once must not be a way to see the opponent's cards.
        unseen = is_sealed(sitting) and record.resigned is not None
        scene = replace(scene, hints=False, revealed={} if unseen else scene.revealed)
    return {
        "board": lay_out(scene, preferences),
        "position": sitting.step,
        "variant": variant_of(record.rules),
        "level": sitting.level,
        "tally": score and score.of(),
        "figure": _figure(request, slot, sitting),
        "discard_url": preferences.show_discard and reverse("solo:discard", args=[slot]),
        # Once the move is begun, the marked cards say the rest.
        "advice": sitting.grounds
        and sitting.choice == PartialMove()
        and advice_for(scene.view, sitting.grounds),
        "seal": record.secret and seal(record.secret),
        "dealt": scene.view.trump if sitting.untouched else None,
        "ending": sitting.state is State.OVER and _ending(request, slot, sitting, preferences, score),
    }


def _figure(request: HttpRequest, slot: str, sitting: SoloGame) -> int | None:
    """What the bar shows in place of a score of two sides."""
    if sitting.day:
        return load_streak(request.session).on(sitting.day)
    return sitting.losses[sitting.seat] if slot == TABLE else None


def _ending(
    request: HttpRequest, slot: str, sitting: SoloGame, preferences: Preferences, score: Score | None
) -> dict[str, Any]:
    promotion = score and slot in VARIANTS and score.promotion(sitting.level, preferences.level)
    against = score and slot in VARIANTS and score.of(sitting.level)
    return {
        "link": not is_sealed(sitting) and link_of(own_record(sitting)),
        "rated": score and change_in(request.session, sitting.step),
        "results": sitting.day and daily.summary(request, sitting.day),
        # They run the same way as the bar. One on one, a level's face is the same opponent in every game.
        "counts": (against.wins, against.losses) if against else slot == TABLE and sitting.losses,
        "promotion": promotion and LEVEL_NAMES[promotion],
        "next_seal": score and seal(sitting.next_secret),
        "cut_limit": CUT_LIMIT,
    }
