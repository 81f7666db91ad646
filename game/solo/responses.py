"""A game as a response: the board alone for htmx, and otherwise the whole page."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse

from game.board.advice import advice_for
from game.board.layout import lay_out
from game.board.move_input import PartialMove
from game.board.notices import BaseNotice, Notice
from game.board.outcomes import outcomes_for
from game.board.scene import Display, State
from game.engine.deal import seal
from game.engine.link import link_of, max_moves
from game.progress.mistakes import due_now
from game.solo.daily.deal import is_current, is_sealed
from game.solo.daily.results import results_of
from game.solo.modes import Mode
from game.solo.practice import own_record
from game.solo.solo_game import CUT_LIMIT, SoloGame
from game.visitors import clock
from game.visitors.pages import render_board
from game.visitors.request import Request

NEXT_BOARD = "\n<!-- next board -->\n"


def answer(
    request: Request, mode: Mode, game: SoloGame | None, notice: BaseNotice | None = None, status: int = 200
) -> HttpResponse:
    """Reply to a press. A plain form gets a redirect, so that a reload never posts again."""
    # The end of yesterday's deal can be shown only now: its address already has today's.
    if request.htmx or status != 200 or (game and not is_current(game)):
        return show_board(request, mode, game, notice, status)
    return redirect(f"{request.path}?notice={notice.name.lower()}" if notice else request.path)


def show_board(
    request: Request,
    mode: Mode,
    game: SoloGame | None,
    notice: BaseNotice | None = None,
    status: int = 200,
    under_way: bool = False,
) -> HttpResponse:
    """Render the game. With `under_way`, the page is known to show this game's score already."""
    context = mode.context(request, game)
    context |= {"mode": mode.name, "page": mode.texts, "notice": notice, "under_way": under_way}
    if game:
        template = f"{mode.templates}/board.jinja"
        context |= _game_context(request, mode, game)
    else:
        template = "solo/dealing.jinja"
        context |= {
            "display": request.visitor.display,
            "deals_by_itself": notice not in (Notice.GONE, Notice.NO_COOKIES),
            "needs_cookies": notice is Notice.NO_COOKIES,
        }
    return render_board(request, template, f"{mode.templates}/page.html", context, status)


def show_in_turn(
    request: Request, mode: Mode, games: list[SoloGame], notice: BaseNotice | None
) -> HttpResponse:
    """Answer with a board for each game. The first of a new deal is whole, and so is the last."""
    boards: list[str] = []
    for game in games:
        under_way = not game.untouched and game.state is not State.OVER
        if (boards or under_way) and game is not games[-1]:
            boards.append(_passing_board(request, mode, game))
        else:
            boards.append(
                show_board(request, mode, game, None if boards else notice, under_way=under_way).text
            )
    return HttpResponse(NEXT_BOARD.join(boards))


def _passing_board(request: Request, mode: Mode, game: SoloGame) -> str:
    display = request.visitor.display
    context = {
        "board": lay_out(mode.scene(game), display),
        "position": game.step,
        "discard_url": _discard_url(mode, display),
        "request": request,
        "csrf_input": "",
        "notice": None,
    }
    return render_to_string("solo/passing.jinja", context, using="jinja2")


def _discard_url(mode: Mode, display: Display) -> str | None:
    return reverse("solo:discard", args=[mode.name]) if display.show_discard else None


def _game_context(request: Request, mode: Mode, game: SoloGame) -> dict[str, Any]:
    scene, display = mode.scene(game), request.visitor.display
    board = lay_out(scene, display)
    return {
        "game": game,
        "board": board,
        "outcomes": outcomes_for(board),
        "discard_url": _discard_url(mode, display),
        # Once the move is begun, the marked cards say the rest.
        "advice": game.evaluation
        and game.choice == PartialMove()
        and advice_for(scene.view, game.evaluation),
        "seal": game.record.secret and seal(game.record.secret),
        "dealt": scene.view.trump if game.untouched else None,
        "ending": game.state is State.OVER and _ending(request, mode, game),
    }


def _ending(request: Request, mode: Mode, game: SoloGame) -> dict[str, Any]:
    limit = max_moves(game.record.rules)
    too_long = len(game.record.moves) > limit
    return {
        "link": not (is_sealed(game) or too_long) and link_of(own_record(game)),
        "past_limit": too_long and limit,
        "next_seal": mode.counted and seal(game.next_secret),
        "cut_limit": CUT_LIMIT,
        "reminders": mode.ended_long_ago(request.visitor) and _reminders(request),
        **dict.fromkeys(("rated", "why_unrated", "counts", "promotion")),
    } | mode.ending(request, game)


def _reminders(request: Request) -> str:
    """Render what awaits a visitor who has come back."""
    context = {
        "daily_played": results_of(request.visitor).filter(game__day=clock.today()).exists(),
        "mistakes": due_now(request.visitor).count(),
    }
    return render_to_string("solo/reminders.html", context, request)
