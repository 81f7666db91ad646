"""The honest deal: its explanation, and the page on which a browser checks one."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from game.board.shown import Shown
from game.engine.position import HAND_SIZE
from game.engine.record import Record
from game.study.linked import linked


@require_safe
def explain(request: HttpRequest) -> HttpResponse:
    return render(request, "study/fair/fair.html", {"prose": f"study/fair/fair.{get_language()}.html"})


@require_safe
@linked
def verify(request: HttpRequest, link: str, record: Record) -> HttpResponse:
    """The page states what the record claims, and its script checks: our own word would prove nothing."""
    deck = [Shown(card, record.deck[-1].suit) for card in record.deck]
    context = {
        "link": link,
        "record": record,
        "claims": json.dumps({"secret": record.secret, "cut": record.cut, "redeals": record.redeals}),
        "own": deck[:HAND_SIZE],
        "theirs": deck[HAND_SIZE : 2 * HAND_SIZE],
        "stock": deck[2 * HAND_SIZE :],
    }
    return render(request, "study/fair/verify.html", context)
