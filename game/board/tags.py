"""The board and its cards in Django's templates: `{% load cards %}`."""

from collections.abc import Iterable

from django import template
from django.template.loader import render_to_string
from markupsafe import Markup

from game.board.cards import ShownCard
from game.board.layout import Board
from game.board.markup import macro
from game.engine.cards import Card

register = template.Library()


@register.simple_tag
def card(card: Card, trump_suit: int | None = None) -> Markup:
    return macro("card", ShownCard(card, trump_suit))


@register.simple_tag
def mini_card(card: Card, trump_suit: int) -> Markup:
    return macro("mini_card", ShownCard(card, trump_suit))


@register.simple_tag
def chip(card: Card) -> Markup:
    return macro("chip", card, "nominative")


@register.simple_tag
def shown(cards: Iterable[ShownCard]) -> Markup:
    return Markup().join(macro("card", one) for one in cards)


@register.simple_tag
def suit(suit: int) -> Markup:
    return macro("suit", suit)


@register.simple_tag
def still_board(board: Board, caption: str, at: int, who: str | None) -> Markup:
    """Draw a read-only board, as it stood after `at` moves. The hand is `who`'s, or the reader's."""
    context = {"board": board, "caption": caption, "at": at, "who": who}
    return Markup(render_to_string("board/still.jinja", context, using="jinja2"))
