"""The honest deal: its explanation, and the page on which a browser checks one."""

import json

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_safe

from game.board.cards import ShownCard
from game.engine.deal import dealing_order
from game.engine.record import Record
from game.engine.variants import HAND_SIZE
from game.review.linked import linked
from game.review.players import players_in
from game.visitors.request import Request
from game.visitors.sessions import visitor_or_default


@require_safe
def explain(request: Request) -> HttpResponse:
    return render(request, "review/fair/fair.html", {"prose": f"review/fair/fair.{get_language()}.html"})


@require_safe
@linked
def verify(request: Request, link: str, record: Record) -> HttpResponse:
    """The page states what the record claims, and its script checks: our own word would prove nothing."""
    deck = [ShownCard(card, record.deck[-1].suit) for card in record.deck]
    seats, names = (
        record.rules.seats,
        [player.name for player in players_in(record, link, visitor_or_default(request))],
    )
    # After a game in a room the link says which seat was the reader's, if any.
    asked = request.GET.get("seat")
    you = 0 if asked is None else next((seat for seat in range(seats) if str(seat) == asked), None)
    if asked is not None and seats == 2:
        names = [gettext("Player %(seat)s") % {"seat": seat + 1} for seat in range(seats)]
    claims = {"secret": record.secret, "cut": record.cut, "redeals": record.redeals}
    context = {
        "link": link,
        "record": record,
        "you": you,
        "named": seats > 2 or asked is not None,
        "claims": json.dumps(claims | {"seats": seats, "dealer": record.dealer}),
        "hands": [
            (seat, names[seat], deck[place * HAND_SIZE : (place + 1) * HAND_SIZE])
            for place, seat in enumerate(dealing_order(seats, record.dealer))
        ],
        "stock": deck[seats * HAND_SIZE :],
        "redeals": [(seat, names[seat]) for seat in record.redeals],
    }
    return render(request, "review/fair/verify.html", context)
