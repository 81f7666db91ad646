"""What a room's board links to: its people and its link, the log, and the record."""

from django.http import Http404, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe
from markupsafe import Markup

from game.board.game_log import game_log
from game.board.markup import chip
from game.board.wording import house_rule_names, table_name
from game.engine.record import record_to_json
from game.rooms import names, store
from game.rooms.players import company
from game.rooms.responses import review_address
from game.rooms.scenes import scene_for
from game.rooms.state.events import Visit
from game.rooms.state.room import Person, Room
from game.rooms.views import of_a_room
from game.visitors.pages import render_dialog
from game.visitors.request import Request
from game.visitors.sharing import address_for_others


@of_a_room
@require_safe
def people(request: Request, code: str) -> HttpResponse:
    room, reader = _opened(request, code)
    rules, labels = room.setup.rules, names.labels(room)
    playing = room.players.values() if room.game else room.seated
    number = reader.number if reader else -1
    link = {"invitation": address_for_others(request, reverse("rooms:room", args=[code]))}
    context = {
        "table": table_name(rules),
        "house_rules": house_rule_names(rules),
        "clock": room.setup.clock,
        "players": list(zip(company(room, reader), room.losses, strict=False)),
        "watchers": [labels[person.number][0] for person in room.people if person not in playing],
        "reviews": [
            review_address(link, players.index(number) if number in players else None)
            for link, players in reversed(room.finished)
        ],
        "invitation": Markup(render_to_string("rooms/invitation.jinja", link, using="jinja2")),
        "back": reverse("rooms:room", args=[code]),
    }
    return render_dialog(request, "rooms/people.html", context)


@of_a_room
@require_safe
def log(request: Request, code: str) -> HttpResponse:
    room, reader = _opened(request, code)
    scene = room.game and scene_for(room, room.game, reader)
    bouts = game_log(scene.view, scene.names, chip) if scene else []
    return render_dialog(
        request, "board/log.html", {"bouts": bouts, "back": reverse("rooms:room", args=[code])}
    )


@of_a_room
@require_safe
def record(request: Request, code: str) -> HttpResponse:
    game = _opened(request, code)[0].game
    if game is None or not game.over:
        raise Http404("A record holds the whole deck, so a game in progress has none.")
    headers = {"Content-Disposition": 'attachment; filename="durak-room.json"'}
    return JsonResponse(record_to_json(game.record), headers=headers)


def _opened(request: Request, code: str) -> tuple[Room, Person | None]:
    token = request.visitor.pk
    room = store.update(code, [Visit(token, None, deliberate=False)], request).room
    return room, room.person(token)
