"""A room as a response: the board alone for a script, the whole page otherwise."""

from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe

from game.board.layout import lay_out
from game.board.markup import cached
from game.board.match import MATCH_LENGTHS, match_name, match_result
from game.board.notices import BaseNotice
from game.board.outcomes import outcomes_for
from game.board.scene import Display, State
from game.board.wording import house_rule_names, table_name
from game.engine.deal import seal
from game.engine.link import link_of
from game.engine.seating import clockwise
from game.engine.variants import SEAT_COUNTS
from game.progress import people_rating
from game.rooms import history, names, visibility
from game.rooms.live import presence
from game.rooms.state import absence, clocks, lobby, strangers
from game.rooms.state.dealing import CUT_LIMIT
from game.rooms.state.room import Game, Person, Room
from game.rooms.store import Snapshot
from game.visitors.request import Request
from game.visitors.sharing import address_for_others

_NO_TOKEN = mark_safe('<input type="hidden" name="csrfmiddlewaretoken" value="">')


class Question(NamedTuple):
    value: str  # of the button that confirms it
    who: str = ""  # the person to be removed or blocked
    seated: bool = False
    playing: bool = False


def etag(snapshot: Snapshot, visitor_id: str) -> str:
    """Return a tag that stays the same for as long as this reader's board does."""
    reader = snapshot.room.person(visitor_id)
    return (
        f"{snapshot.public_version}-{reader.number}-{reader.presses}"
        if reader
        else str(snapshot.public_version)
    )


def render_room(
    request: Request, snapshot: Snapshot, notice: BaseNotice | None = None, status: int = 200
) -> HttpResponse:
    template, context = _board(request, snapshot, notice)
    markup = render_to_string(template, context, request, using="jinja2")
    if request.htmx:
        return HttpResponse(markup, status=status)
    reader, reloads = snapshot.room.person(request.visitor.pk), context["reloads"]
    if reader and not reader.scripted and not reloads:
        presence.note_reading(snapshot.code, reader.number)
    setup = snapshot.room.setup
    page = {
        "board": mark_safe(markup),
        "table": table_name(setup.rules),
        "queue": setup.queue,
        "reloads": reloads,
    }
    return render(request, "rooms/room.html", page, status=status)


def render_for_stream(request: Request, snapshot: Snapshot) -> str:
    """Render the board with an empty CSRF field, as the script that shows it sends the cookie's token."""
    template, context = _board(request, snapshot, None)
    return render_to_string(template, context | {"request": request, "csrf_input": _NO_TOKEN}, using="jinja2")


def _board(request: Request, snapshot: Snapshot, notice: BaseNotice | None) -> tuple[str, dict[str, Any]]:
    """Return the template of the reader's board, and its context."""
    room, visitor_id = snapshot.room, request.visitor.pk
    reader = room.person(visitor_id)
    display = replace(request.visitor.display, show_discard=False, show_known=False)
    state, question = visibility.state_for(room, reader), _question(room, reader)
    missed = reader and reader.missed_result and not room.over
    context: dict[str, Any] = {
        "code": snapshot.code,
        "shown": snapshot.public_version,
        "etag": etag(snapshot, visitor_id),
        "ticket": presence.ticket_for(snapshot.code, reader.number if reader else presence.STRANGER),
        "position": room.position_id(reader),
        "notice": notice,
        "question": question,
        "missed": history.past_games(snapshot.code, visitor_id, 1) if missed else [],
        "match": match_name(room.setup.match),
        "display": display,
        "member": reader is not None,
        "may_join": reader is None,
        "name": "" if reader else request.POST.get("name", request.visitor.name)[: 2 * names.LONGEST],
        "longest_name": names.LONGEST,
        "returning": room.dealt_to(visitor_id) is not None,
        "seated": reader is not None and reader.seat is not None,
        "free": bool(room.free_seats) and not room.among_strangers,
        "hosting": room.is_host(reader),
        "may_start": room.may_start(reader),
        "next_seal": not room.playing and seal(room.secret),
        "restored": room.restored and ("game" if room.playing else "room"),
        "cut_limit": strangers.CUT_DIGITS if room.among_strangers else CUT_LIMIT,
        "queue": room.setup.queue,
    }
    if room.game:
        template, context = (
            "rooms/board.jinja",
            context | _game_context(request, snapshot, room.game, reader, display),
        )
    else:
        template, context = "rooms/lobby.jinja", context | _lobby_context(request, snapshot, reader)
    # A page without a script never reloads under a name, a choice or a result that has yet to be answered.
    waits = state in (State.WAITING, State.LOBBY) or (reader and state is State.OVER and reader.ready)
    reloads = bool(reader and waits and not (question or context.get("resigning") or "pause" in request.GET))
    return template, context | {"reloads": reloads}


def _question(room: Room, reader: Person | None) -> Question | None:
    """Return what the reader is being asked to confirm, unless it has lost its point meanwhile."""
    value = reader.question if reader else ""
    match value.split():
        case ["leave"] if room.loses_by_leaving(reader):
            return Question(value, playing=room.playing)
        case ["seats" | "match", _] if room.is_host(reader):
            return Question(value)
        case ["block", number] if int(number) in {one.number for one in room.blockable_by(reader)}:
            return Question(value, names.labels(room)[int(number)].name)
        case ["remove", number] if room.is_host(reader):
            for one in room.people:
                if one.number == int(number):
                    name = names.labels(room)[one.number].name
                    return Question(value, name, one.seat is not None, room.holds_cards(one))
    return None


def _other_team(room: Room, seat: int) -> int:
    """Return the seat to which a person moves to change teams: a free one, or else the next guest's."""
    seats = clockwise(seat, room.setup.rules.seats)[1::2]
    return min(seats, key=lambda other: (other in room.seated, room.is_host(room.seated.get(other))))


def _lobby_context(request: Request, snapshot: Snapshot, reader: Person | None) -> dict[str, Any]:
    room, labels = snapshot.room, names.labels(snapshot.room)
    rules, seated = room.setup.rules, room.seated
    sizes = [count for count in SEAT_COUNTS if lobby.with_seats(room.setup, count)]
    return {
        "you": reader.seat if reader else None,
        "own_number": reader.number if reader else None,
        "places": [
            {
                "player": player,
                "number": seated[seat].number if seat in seated else None,
                "host": room.is_host(seated.get(seat)),
                "losses": room.score()[seat],
                "next": _other_team(room, seat) if rules.teams else (seat + 1) % rules.seats,
            }
            for seat, player in enumerate(visibility.players_for(room, reader))
        ],
        "watchers": [(one.number, labels[one.number].name) for one in room.people if one.seat is None],
        "host": labels[room.host.number].name if room.host else "",
        "rules": rules,
        "house_rules": house_rule_names(rules, room.setup.against_durak),
        "clock": room.setup.clock,
        "sizes": [(count, count >= len(seated)) for count in sizes],
        "lengths": [(length, label, length == room.setup.match) for length, label in MATCH_LENGTHS.items()],
        "anyone_away": any(person.away for person in seated.values()),
        "invitation": reader and address_for_others(request, reverse("rooms:room", args=[snapshot.code])),
    }


def _game_context(
    request: Request, snapshot: Snapshot, game: Game, reader: Person | None, display: Display
) -> dict[str, Any]:
    room, seat = snapshot.room, snapshot.room.seat_of(reader)
    scene = visibility.scene_for(room, game, reader)
    board, remark, result = lay_out(scene, display), visibility.remark_for(room, game, reader), None
    if room.match_over:
        site = address_for_others(request, reverse("rooms:friends")).link
        result = match_result([player.name for player in scene.players], game.losses, room.setup.match, site)
    board = replace(
        board,
        status=result.headline if result else visibility.status_for(game, reader, scene) or board.status,
        remarks=[remark] if remark else board.remarks,
    )
    standing_in = bool(reader and reader.stand_in and seat is not None and not game.over)
    untouched = seat is not None and game.record.untouched_by(seat)
    timed = seat is not None and clocks.may_be_cut_short(room, game, seat)
    until = visibility.countdown_ends(room, game, seat)
    return {
        "board": board,
        # A card that is thrown in is only an offer, and waits in the hand for the end of the round.
        "outcomes": outcomes_for(board, moves=not game.asked),
        # The half-made move that the server knows of, where the page has to tell it of any other.
        "timed": "/".join(text or "" for text in scene.choice._replace(why=None).to_json().values())
        if timed
        else None,
        "players": scene.players,
        "losses": game.losses,
        "may_resign": room.holds_cards(reader) and not standing_in and not scene.resigning,
        "resigning": scene.resigning,
        "standing_in": standing_in,
        "late": seat is not None and game.inputs[seat].interrupted and scene.state is State.WAITING,
        "milliseconds": None if until is None else ceil(max(0, until - snapshot.now) * 1000),
        "absent": [(place, scene.players[place]) for place in absence.replaceable(room, reader)],
        "phrases": () if seat is None else _worded(tuple(lobby.phrases_of(room))),
        "muted": bool(reader and reader.muted),
        "heads": sum(not person.away for person in room.people),
        "seal": seal(game.record.secret or ""),
        "cuts": sum(owner is not None for owner in game.owners),
        "has_cut": seat in game.cut_by,
        "dealt": scene.view.trump if untouched else None,
        "match_result": result,
        "ending": game.over and _ending_context(snapshot, game, reader, seat),
        "blockable": [(one.number, names.labels(room)[one.number].name) for one in room.blockable_by(reader)],
        "has_blocked": bool(reader and reader.blocked),
        "through": room.among_strangers and not room.holds_cards(reader),
    }


@cached
def _worded(phrases: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    return tuple((key, str(lobby.PHRASES[key])) for key in phrases)


def _ending_context(
    snapshot: Snapshot, game: Game, reader: Person | None, seat: int | None
) -> dict[str, Any]:
    room, link, labels = snapshot.room, link_of(game.record), names.labels(snapshot.room)
    others = [person for person in room.seated.values() if person is not reader]
    return {
        "review": history.review_address(link, seat),
        "accuracy": seat is not None and reverse("review:accuracy", args=[link], query={"seat": seat}),
        "analysis": reverse("review:review", args=[link], query={"seat": seat, "analyse": 1}),
        "verify": reverse("review:verify", args=[link]),
        "losses": game.losses,
        "rated": reader and room.rated and people_rating.change_in(snapshot.code, reader.visitor_id),
        "unrated": room.among_strangers and not room.rated and room.setup.rules.seats == 2,
        "alone": room.among_strangers and all(one.away for one in others),
        "forfeit": game.forfeit,
        "may_ask": room.may_ask_again(reader),
        "asked": bool(reader and reader.ready),
        "willing": [labels[one.number].name for one in others if one.ready],
        "awaited": [labels[one.number].name for one in others if not one.ready],
    }
