"""The honest deal: its explanation, and the page on which a browser checks one."""

import json

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from game.board.cards import ShownCard
from game.engine.cards import SUITS
from game.engine.deal import dealing_order
from game.engine.record import Record
from game.engine.variants import HAND_SIZE
from game.review.links import with_record
from game.review.players import seating_for
from game.visitors.request import Request
from game.visitors.sessions import visitor_or_default


@require_safe
def explain(request: Request) -> HttpResponse:
    return render(request, "review/fair/fair.html", {"prose": f"review/fair/fair.{get_language()}.html"})


@require_safe
@with_record
def verify(request: Request, link: str, record: Record) -> HttpResponse:
    """Show what the record claims, for the page's script to check: the server's word would prove nothing."""
    deck = [ShownCard(card, record.deck[-1].suit) for card in record.deck]
    seats, seating = record.rules.seats, seating_for(visitor_or_default(request), link, record)
    names = seating.names
    claims = {"secret": record.secret, "cut": record.cut, "redeals": record.redeals}
    trumps = "".join(SUITS[suit] for suit in record.rules.trump_suits)
    context = {
        "link": link,
        "record": record,
        "against_computer": seating.one_on_one and not seating.room,
        "claims": json.dumps(claims | {"seats": seats, "dealer": record.dealer, "trumps": trumps}),
        "hands": [
            (seat, names[seat], deck[place * HAND_SIZE : (place + 1) * HAND_SIZE])
            for place, seat in enumerate(dealing_order(seats, record.dealer))
        ],
        "stock": deck[seats * HAND_SIZE :],
        "redeals": [names[seat] for seat in record.redeals],
    }
    return render(request, "review/fair/verify.html", context)
