"""A room's twin: all that one reader may not know is different, so their board must be the same."""

import re
from dataclasses import replace

from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.test import RequestFactory

from game.rooms import responses
from game.rooms.state.game import Intent
from game.rooms.store import Opened

CARD = re.compile(r"(?<![\w.])[2-9TJQKA][shdc](?!\w)")


def hidden_from(room, token):
    if not room.playing:
        return set()
    position, seat = room.game.position, room.seat_of(room.person(token))
    others = [hand for holder, hand in enumerate(position.hands) if holder != seat]
    return set(position.stock).union(*others) - position.seen - {position.trump}


def twin(room, token):
    if not room.playing:
        return room
    game, seat = room.game, room.seat_of(room.person(token))
    hidden = sorted(hidden_from(room, token))
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))

    def swapped(position):
        hands = tuple(frozenset(swap.get(card, card) for card in hand) for hand in position.hands)
        return position._replace(hands=hands, stock=tuple(swap.get(card, card) for card in position.stock))

    record = replace(game.record)
    vars(record)["latest"] = tuple(map(swapped, game.record.latest))
    intents = tuple(intent if holder == seat else Intent() for holder, intent in enumerate(game.intents))
    people = (one if one.token == token else replace(one, presses=0, cut="") for one in room.people)
    return replace(room, game=replace(game, record=record, intents=intents), people=tuple(people), secret="0")


def board_of(room, token, now):
    request = RequestFactory().get("/room/a/", headers={"HX-Request": "true"})
    request.session = SessionStore()
    markup = responses.show(request, Opened("a", room, 0, now), token).text
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", markup)


def leaks(room, token, markup):
    """The hidden cards and secrets that a response names."""
    secrets = [room.secret, *(person.token for person in room.people)]
    secrets += [room.game.record.secret] if room.playing else []
    # The cards of a hand that was thrown in for a redeal belong to another shuffle.
    markup = re.sub(r'(?s)id="redeal-proof".*?class="table-zone"|<div class="qr".*?</div>', "", markup)
    named = set(CARD.findall(markup)) & set(map(str, hidden_from(room, token)))
    return sorted(named) + [secret for secret in secrets if secret in markup]
