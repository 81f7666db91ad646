"""A room as a response: the board alone for a script, the whole page otherwise."""

from dataclasses import replace
from math import ceil
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe

from game.board.layout import lay_out
from game.board.notices import BaseNotice
from game.board.scene import Display, State
from game.board.wording import house_rule_names, table_name
from game.engine.deal import seal
from game.engine.seating import is_out
from game.engine.variants import SEAT_COUNTS
from game.rooms import names, scenes
from game.rooms.live import presence
from game.rooms.players import company
from game.rooms.state import absence, lobby
from game.rooms.state.dealing import CUT_LIMIT
from game.rooms.state.game import Game
from game.rooms.state.phrases import PHRASES
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Person, Room
from game.rooms.store import Opened
from game.visitors.request import Request
from game.visitors.sharing import address_for_others


def edition(opened: Opened, token: str) -> str:
    """The same for as long as this reader's board is."""
    reader = opened.room.person(token)
    return f"{opened.shown}-{reader.number}-{reader.presses}" if reader else str(opened.shown)


def show(
    request: Request, opened: Opened, token: str, notice: BaseNotice | None = None, status: int = 200
) -> HttpResponse:
    room, reader = opened.room, opened.room.person(token)
    display = replace(request.visitor.display, show_discard=False, show_known=False)
    barred, state = token in room.barred, scenes.state_for(room, reader)
    context: dict[str, Any] = {
        "code": opened.code,
        "shown": opened.shown,
        "edition": edition(opened, token),
        "ticket": presence.ticket_for(opened.code, reader.number if reader else presence.STRANGER),
        "position": room.mark_for(reader),
        "notice": Refusal.BARRED if barred else notice,
        "display": display,
        "member": reader is not None,
        "knocking": reader is None and not barred,
        "name": "" if reader else request.POST.get("name", request.visitor.name)[: 2 * names.LONGEST],
        "longest_name": names.LONGEST,
        "returning": room.game is not None and token in room.game.owners,
        "seated": reader is not None and reader.seat is not None,
        "free": bool(room.free_seats),
        "hosting": room.is_host(reader),
        "may_start": room.may_start(reader),
        "next_seal": not room.playing and seal(room.secret),
        "restored": room.restored and ("game" if room.playing else "room"),
        "cut_limit": CUT_LIMIT,
    }
    if room.game:
        template, context = "rooms/board.jinja", context | _game(opened, room.game, reader, display)
    else:
        template, context = "rooms/lobby.jinja", context | _lobby(request, opened, reader)
    # A page without a script never reloads under a name, a choice or a result that has yet to be answered.
    waits = state in (State.WAITING, State.LOBBY) or (reader and state is State.OVER and reader.ready)
    reloads = bool(reader and waits and not context.get("resigning") and "pause" not in request.GET)
    context["reloads"] = reloads
    markup = render_to_string(template, context, request, using="jinja2")
    if request.htmx:
        return HttpResponse(markup, status=status)
    page = {"board": mark_safe(markup), "table": table_name(room.setup.rules), "reloads": reloads}
    return render(request, "rooms/room.html", page, status=status)


def _lobby(request: Request, opened: Opened, reader: Person | None) -> dict[str, Any]:
    room, labels = opened.room, names.labels(opened.room)
    rules, sitters = room.setup.rules, room.sitters
    sizes = [count for count in SEAT_COUNTS if lobby.with_seats(room.setup, count)]
    return {
        "you": reader.seat if reader else None,
        "places": [
            {
                "player": player,
                "number": sitters[seat].number if seat in sitters else None,
                "host": room.is_host(sitters.get(seat)),
                "losses": room.losses[seat],
            }
            for seat, player in enumerate(company(room, reader))
        ],
        "watchers": [(one.number, labels[one.number][0]) for one in room.people if one.seat is None],
        "host": labels[room.host.number][0] if room.host else "",
        "rules": rules,
        "house_rules": house_rule_names(rules),
        "clock": room.setup.clock,
        "sizes": [(count, count >= len(sitters)) for count in sizes],
        "invitation": reader and address_for_others(request, reverse("rooms:room", args=[opened.code])),
    }


def _game(opened: Opened, game: Game, reader: Person | None, display: Display) -> dict[str, Any]:
    room, seat = opened.room, opened.room.seat_of(reader)
    scene = scenes.scene_for(room, game, reader)
    board, returned = lay_out(scene, display), scenes.returned(game, seat)
    board = replace(
        board,
        status=scenes.status_for(game, reader, scene) or board.status,
        remarks=[returned] if returned else board.remarks,
    )
    standing_in = bool(reader and reader.stand_in and seat is not None and not game.over)
    in_play = seat is not None and not game.over and not is_out(game.position.out, seat) and not standing_in
    untouched = (
        seat is not None and not game.over and all(mover != seat for mover, _ in game.position.history)
    )
    until = scenes.countdown(room, game, seat)
    return {
        "board": board,
        "players": scene.players,
        "may_resign": in_play and not scene.resigning,
        "resigning": scene.resigning,
        "standing_in": standing_in,
        "late": seat is not None and game.intents[seat].interrupted and scene.state is State.WAITING,
        "milliseconds": None if until is None else ceil(max(0, until - opened.now) * 1000),
        "absent": [(place, scene.players[place].name) for place in absence.replaceable(room, reader)],
        "phrases": tuple(PHRASES.items()) if seat is not None else (),
        "muted": bool(reader and reader.muted),
        "heads": sum(not person.away for person in room.people),
        "seal": seal(game.record.secret or ""),
        "cuts": sum(owner is not None for owner in game.owners),
        "has_cut": seat in game.cut_by,
        "dealt": scene.view.trump if untouched else None,
        "ending": game.over and _ending(room, reader, seat),
    }


def _ending(room: Room, reader: Person | None, seat: int | None) -> dict[str, Any]:
    link, labels = room.finished[-1].link, names.labels(room)
    present = [person for person in room.seated if not person.away and not person.stand_in]
    return {
        "review": review_address(link, seat),
        "accuracy": seat is not None and reverse("review:accuracy", args=[link], query={"seat": seat}),
        "analysis": reverse("review:review", args=[link], query={"seat": seat, "analyse": 1}),
        "verify": reverse("review:verify", args=[link]),
        "losses": room.losses,
        "asked": bool(reader and reader.ready),
        "willing": [labels[one.number][0] for one in room.seated if one.ready and one is not reader],
        "awaited": [labels[one.number][0] for one in present if not one.ready and one is not reader],
    }


def review_address(link: str, seat: int | None) -> str:
    return reverse("review:review", args=[link], query={"seat": seat} if seat else None)
