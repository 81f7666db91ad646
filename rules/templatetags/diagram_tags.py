"""Cards in diagrams."""

from django import template
from django.utils.safestring import SafeString

from game.board.layout import Shown
from game.engine.cards import Card
from game.templatetags.cards import shown

register = template.Library()


@register.simple_tag
def mini_card(card: Card, trump_suit: int) -> SafeString:
    """The board's card with its plain face: a page of rules holds hundreds of them, all small."""
    return shown(Shown(card, trump_suit, marks="mini"))
