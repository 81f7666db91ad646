"""The pages of rooms: making one, its board, its rules, and the dialogs that the board links to."""

from collections.abc import Callable
from functools import wraps
from typing import Literal

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from markupsafe import Markup

from game.ai import Level
from game.board.cast import PEOPLE_FACES
from game.board.game_log import game_log
from game.board.markup import chip
from game.board.match import match_name
from game.board.notices import Refused
from game.board.table_form import USUAL_RULES
from game.board.wording import house_rule_names, table_name
from game.engine.deal import new_secret
from game.engine.record import record_to_json
from game.engine.variants import AS_USUAL
from game.rooms import history, membership, names, store, visibility
from game.rooms.forms import RoomForm, parse_commands
from game.rooms.rendering import etag, render_room
from game.rooms.state.events import ChangeSetup, ChooseFace, Command, Join, Leave, Visit, apply
from game.rooms.state.lobby import wipes_score
from game.rooms.state.room import Person, Refusal, Room, Setup
from game.visitors.pages import redirect_page, render_dialog
from game.visitors.request import Request
from game.visitors.sessions import visitor_or_default
from game.visitors.sharing import address_for_others

RoomView = Callable[[Request, str], HttpResponse]
get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class Closed(Exception):
    """The room is there, but this visitor may see nothing of it. The page says why."""

    def __init__(self, why: Literal["banned", "strangers", "called_off"]) -> None:
        self.why = why


def room_view(view: RoomView) -> RoomView:
    """Make a view uncached, and say so if its room is gone or closed to the visitor."""

    @never_cache
    @wraps(view)
    def wrapper(request: Request, code: str) -> HttpResponse:
        try:
            return view(request, code)
        except (store.NoSuchRoom, Closed) as error:
            if request.method == "POST" and request.htmx:
                return redirect_page(request, request.path)
            why = error.why if isinstance(error, Closed) else None
            return render(request, "rooms/gone.html", {"why": why}, status=403 if why == "banned" else 404)

    return wrapper


@never_cache
@get_or_post
def friends(request: Request) -> HttpResponse:
    """List the visitor's rooms, and make a new one."""
    form, setup, status = _setup_form(request, Setup(USUAL_RULES, Level(visitor_or_default(request).level)))
    notice = None
    if setup:
        try:
            name, now = names.clean(request.POST.get("name", "")), timezone.now().timestamp()
            host = Join(
                membership.admit(request, name, "rooms"),
                name,
                request.visitor.face,
                scripted="scripted" in request.POST,
            )
            return redirect("rooms:room", store.create(apply(Room(setup, new_secret(), now), host, now)))
        except Refused as refused:
            notice, status = refused.notice, refused.status
    context = {
        "form": form,
        "link": _link(request, form),
        "notice": notice,
        "name": request.POST.get("name", request.visitor.name)[: 2 * names.LONGEST],
        "longest_name": names.LONGEST,
        "rooms": membership.open_rooms(request.visitor),
    }
    return render(request, "rooms/friends.html", context, status=status)


@room_view
@get_or_post
def room(request: Request, code: str) -> HttpResponse:
    """Show the board, or press one of its buttons."""
    if request.method == "POST":
        return _press(request, code)
    # A script asks with `have`, the tag of the board that it shows; a page without one reloads with `auto`.
    scripted = True if request.htmx else False if "auto" in request.GET else None
    snapshot = _update(request, code, Visit(request.visitor.pk, scripted, deliberate=scripted is None))
    if request.GET.get("have") == etag(snapshot, request.visitor.pk):
        return HttpResponse(status=204)
    return render_room(request, snapshot, Refusal.named(request.GET.get("notice", "")))


@room_view
@get_or_post
def rules(request: Request, code: str) -> HttpResponse:
    """Let the host change the rules between games."""
    (room, reader), back, notice = _visit(request, code), reverse("rooms:room", args=[code]), None
    if room.playing or not room.is_host(reader):
        refusal = Refusal.IN_GAME if room.is_host(reader) else Refusal.NOT_HOST
        return redirect(f"{back}?notice={refusal.name.lower()}")
    form, setup, status = _setup_form(request, room.setup)
    asks = setup is not None and wipes_score(room, setup) and "wipe" not in request.POST
    if setup and not asks:
        refused = store.update(code, [ChangeSetup(request.visitor.pk, setup)], request).refused
        if refused is None:
            return redirect(back)
        notice, status = refused.notice, 400
    return render(
        request,
        "rooms/rules.html",
        {"form": form, "link": _link(request, form), "notice": notice, "asks": asks, "back": back},
        status=status,
    )


@room_view
@require_safe
def people(request: Request, code: str) -> HttpResponse:
    """Show who is in the room, the score, the link to send and the finished games."""
    (room, reader), back = _visit(request, code), reverse("rooms:room", args=[code])
    rules, labels = room.setup.rules, names.labels(room)
    playing, losses = (room.players, room.game.losses) if room.game else (room.seated, room.score())
    removable = {one.number for one in room.people if room.is_host(reader) and one is not reader}
    numbers = {seat: one.number for seat, one in playing.items() if one.number in removable}
    link = {"invitation": address_for_others(request, back)}
    context = {
        "table": table_name(rules),
        "house_rules": house_rule_names(rules, room.setup.against_durak),
        "clock": room.setup.clock,
        "match": match_name(room.setup.match),
        "players": [
            (player, losses[seat], numbers.get(seat))
            for seat, player in enumerate(visibility.players_for(room, reader))
        ],
        "face_address": reader and not room.among_strangers and reverse("rooms:face", args=[code]),
        "watchers": [
            (labels[one.number].name, one.number in removable and one.number)
            for one in room.people
            if one not in playing.values()
        ],
        "games": history.past_games(code, request.visitor.pk),
        "invitation": ""
        if room.among_strangers
        else Markup(render_to_string("rooms/invitation.jinja", link, using="jinja2")),
        "back": back,
    }
    return render_dialog(request, "rooms/people.html", context)


@room_view
@require_safe
def face(request: Request, code: str) -> HttpResponse:
    """Offer the faces that nobody else in the room has."""
    room, reader = _visit(request, code)
    own = reader.face if reader else ""
    faces = [
        (face, name, face == own, face != own and face in room.faces) for face, name in PEOPLE_FACES.items()
    ]
    return render_dialog(
        request, "rooms/face.html", {"faces": faces, "back": reverse("rooms:room", args=[code])}
    )


@room_view
@require_safe
def log(request: Request, code: str) -> HttpResponse:
    room, reader = _visit(request, code)
    scene = room.game and visibility.scene_for(room, room.game, reader)
    bouts = game_log(scene.view, scene.names, chip, scene.against_durak) if scene else []
    return render_dialog(
        request, "board/log.html", {"bouts": bouts, "back": reverse("rooms:room", args=[code])}
    )


@room_view
@require_safe
def record(request: Request, code: str) -> HttpResponse:
    game = _visit(request, code)[0].game
    if game is None or not game.over:
        raise Http404("A record holds the whole deck, so a game in progress has none.")
    headers = {"Content-Disposition": 'attachment; filename="durak-room.json"'}
    return JsonResponse(record_to_json(game.record), headers=headers)


def _press(request: Request, code: str) -> HttpResponse:
    try:
        commands = parse_commands(request, code)
        snapshot = store.update(code, commands, request)
        if isinstance(commands[0], Leave) and not snapshot.room.person(request.visitor.pk):
            way_out = "matchmaking:people" if snapshot.room.among_strangers else "rooms:friends"
            return redirect_page(request, reverse(way_out))
        _check_open(request, snapshot.room)
        refused = snapshot.refused
        if isinstance(commands[-1], ChooseFace) and not refused:
            request.visitor.update(face=commands[-1].face)
    except Refused as refusal:
        snapshot, refused = _update(request, code, Visit(request.visitor.pk)), refusal
    notice, status = (refused.notice, refused.status) if refused else (None, 200)
    if request.htmx or status != 200:
        return render_room(request, snapshot, notice, status)
    return redirect(f"{request.path}?notice={notice.name.lower()}" if notice else request.path)


def _update(request: Request, code: str, *commands: Command) -> store.Snapshot:
    snapshot = store.update(code, commands, request)
    _check_open(request, snapshot.room)
    return snapshot


def _check_open(request: Request, room: Room) -> None:
    if request.visitor.pk in room.banned:
        raise Closed("banned")
    if room.among_strangers and not room.person(request.visitor.pk):
        raise Closed("strangers")
    if room.called_off:
        raise Closed("called_off")


def _visit(request: Request, code: str) -> tuple[Room, Person | None]:
    room = _update(request, code, Visit(request.visitor.pk)).room
    return room, room.person(request.visitor.pk)


def _setup_form(request: Request, current: Setup) -> tuple[RoomForm, Setup | None, int]:
    """Return the form, the setup that was chosen with it if any, and the status of a page that shows it."""
    if request.method != "POST":
        if form := RoomForm.linked(request.GET, current.level):
            return form, None, 200 if form.is_valid() else 400
        others = {"clock": current.clock, "match": current.match, "against_durak": current.against_durak}
        return RoomForm.showing(current.rules, current.level, **others), None, 200
    if request.POST.get("do", "").startswith("preset"):
        return RoomForm.posted(request.POST, current.level, **dict.fromkeys(AS_USUAL, True)), None, 200
    form = RoomForm.posted(request.POST, current.level)
    if not form.is_valid():
        return form, None, 400
    return form, None if request.POST.get("do") == "link" else form.setup, 200


def _link(request: Request, form: RoomForm) -> str:
    """Return the link that makes a room with the form's rules, if it was asked for."""
    asked = request.POST.get("do") == "link" and form.is_valid()
    return address_for_others(request, f"{reverse('rooms:friends')}?{form.query}").link if asked else ""
