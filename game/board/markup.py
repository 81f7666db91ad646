"""The Jinja environment. Every press draws the board, and Django's own templates are too slow for that."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from game.board import wording
from game.engine.cards import SUITS, Card


def environment(**options: Any) -> Environment:
    options |= {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    jinja = Environment(**options)
    jinja.globals |= {
        "_": gettext,
        "language": get_language,
        "static": cache(static),
        "url": cached(lambda name, *arguments: reverse(name, args=arguments)),
        "wording": wording,
        "SUITS": SUITS,
    }
    jinja.filters["cached"] = cached
    return jinja


def cached(draw: Callable[..., str]) -> Callable[..., str]:
    """A macro or a function whose answers are remembered. Only arguments and language may sway them."""
    remembered = lru_cache(maxsize=4096)(lambda language, *arguments: draw(*arguments))
    return lambda *arguments: remembered(get_language(), *arguments)


def macro(name: str, *arguments: object) -> Markup:
    """One of the macros that draw cards, for Python and for Django's templates."""
    cards = engines["jinja2"].env.get_template("board/cards.jinja").module  # type: ignore[attr-defined]
    return Markup(getattr(cards, name)(*arguments))


def chip(card: Card, case: wording.Case = "nominative") -> Markup:
    """A card in running text: its index and the shape of its suit, read aloud by name."""
    return macro("chip", card, case)
