"""Cards in templates. A card's markup depends on little, so each is rendered once and remembered."""

from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from game.board import Pair, Shown
from game.buttons import Button
from game.engine.cards import RANKS, SUITS, Card
from game.score import Tally
from game.talk import Remark
from game.wording import SUIT_NAMES, Case, card_label, card_name, rank_index

register = template.Library()


@register.simple_tag
def card(card: Card, trump_suit: int | None = None) -> SafeString:
    return shown(Shown(card, trump_suit))


@register.simple_tag
def shown(cards: Shown | list[Shown]) -> SafeString:
    language = get_language()
    return mark_safe(
        "".join(_card(card, language) for card in (cards if isinstance(cards, list) else [cards]))
    )


@register.simple_tag
def pairs(pairs: list[Pair]) -> SafeString:
    language = get_language()
    return mark_safe("".join(_pair(pair, language) for pair in pairs))


@register.simple_tag
def bar(slot: str, variant: str, level: str, tally: Tally | str, may_resign: bool) -> SafeString:
    return _bar(slot, variant, str(level), tally[:3], may_resign, get_language())


@register.simple_tag
def remarks(remarks: list[Remark]) -> SafeString:
    language = get_language()
    return mark_safe(" ".join(_remark(remark, language) for remark in remarks))


@register.simple_tag
def hand(cards: list[Shown | None]) -> SafeString:
    language = get_language()
    return mark_safe(
        "".join(_card(card, language) if card else '<span class="gap"></span>' for card in cards)
    )


@register.simple_tag
def card_back(count: int = 1) -> SafeString:
    return mark_safe(_back() * count)


@register.simple_tag
def buttons(buttons: list[Button]) -> SafeString:
    language = get_language()
    return mark_safe("".join(_button(button, language) for button in buttons))


@register.simple_tag
def suit(suit: int) -> SafeString:
    return _suit(suit, get_language())


@register.simple_tag
def chip(card: Card, case: Case = "nominative") -> SafeString:
    """A card in running text: its index and the shape of its suit, read aloud by name."""
    return _chip(card, case, get_language())


@lru_cache(maxsize=8192)
def _card(shown: Shown, language: str) -> SafeString:
    card = shown.card
    rank = RANKS[card.rank]
    return _render(
        "card",
        shown=shown,
        name=str(card),
        suit=SUITS[card.suit],
        index=f"{rank}-{language}" if rank in "JQKA" else rank,
        picture=str(card) if rank in "JQKA" else f"number-{SUITS[card.suit]}",
        trump=card.suit == shown.trump_suit,
        label=card_label(card, shown.trump_suit),
        press=str(shown.press),
        covers=" ".join(map(str, shown.covers)),
    )


@lru_cache(maxsize=2048)
def _pair(pair: Pair, language: str) -> SafeString:
    return _render("pair", pair=pair)


@lru_cache(maxsize=2048)
def _bar(slot: str, variant: str, level: str, score: object, may_resign: bool, language: str) -> SafeString:
    return _render("bar", slot=slot, variant=variant, level=level, score=score, may_resign=may_resign)


@lru_cache(maxsize=1024)
def _remark(remark: Remark, language: str) -> SafeString:
    return _render("remark", remark=remark)


@lru_cache(maxsize=1)
def _back() -> SafeString:
    return _render("card_back")


@lru_cache(maxsize=1024)
def _button(button: Button, language: str) -> SafeString:
    return _render("button", button=button, press=str(button.press))


@lru_cache(maxsize=16)
def _suit(suit: int, language: str) -> SafeString:
    return _render("suit", suit=SUITS[suit], label=SUIT_NAMES[suit])


@lru_cache(maxsize=256)
def _chip(card: Card, case: Case, language: str) -> SafeString:
    return _render(
        "chip", case=case, index=rank_index(card), suit=SUITS[card.suit], label=card_name(card, case)
    )


def _render(part: str, **context: Any) -> SafeString:
    return mark_safe(render_to_string(f"game/parts/{part}.html", context).strip())
