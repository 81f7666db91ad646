"""A room's twin: all that one reader may not know is different, so their board must be the same."""

import re
from dataclasses import replace

from django.test import RequestFactory

from game.rooms import rendering
from game.rooms.state.room import SeatInput
from game.rooms.store import Snapshot
from game.visitors.models import Visitor

CARD = re.compile(r"(?<![\w.])[2-9TJQKA][shdc](?!\w)")


def hidden_from(room, visitor_id):
    if not room.playing:
        return set()
    position, seat = room.game.position, room.seat_of(room.person(visitor_id))
    others = [hand for holder, hand in enumerate(position.hands) if holder != seat]
    return set(position.stock).union(*others) - position.seen - {position.trump}


def twin(room, visitor_id):
    if not room.playing:
        return room
    game, seat = room.game, room.seat_of(room.person(visitor_id))
    hidden = sorted(hidden_from(room, visitor_id))
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))

    def swapped(position):
        hands = tuple(frozenset(swap.get(card, card) for card in hand) for hand in position.hands)
        return position._replace(hands=hands, stock=tuple(swap.get(card, card) for card in position.stock))

    record = replace(game.record)
    vars(record)["latest"] = tuple(map(swapped, game.record.latest))
    intents = tuple(intent if holder == seat else SeatInput() for holder, intent in enumerate(game.inputs))
    people = (
        one if one.visitor_id == visitor_id else replace(one, presses=0, cut="", question="")
        for one in room.people
    )
    return replace(room, game=replace(game, record=record, inputs=intents), people=tuple(people), secret="0")


def board_of(room, visitor_id, now):
    request = RequestFactory().get("/room/a/", headers={"HX-Request": "true"})
    request.visitor, request.htmx = Visitor(id=visitor_id), True
    markup = rendering.render_room(request, Snapshot("a", room, 0, now)).text
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", markup)


def leaks(room, visitor_id, markup):
    """The hidden cards and secrets that a response names."""
    secrets = [room.secret, *(person.visitor_id for person in room.people)]
    secrets += [room.game.record.secret] if room.playing else []
    # The cards of a hand that was thrown in for a redeal belong to another shuffle.
    markup = re.sub(r'(?s)id="redeal-proof".*?class="table-zone"|<div class="qr".*?</div>', "", markup)
    named = set(CARD.findall(markup)) & set(map(str, hidden_from(room, visitor_id)))
    return sorted(named) + [secret for secret in secrets if secret in markup]
