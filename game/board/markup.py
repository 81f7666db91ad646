"""The Jinja environment. Every press draws the board, and Django's own templates are too slow for that."""

from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import get_language, gettext
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from game.board import wording
from game.engine.cards import SUITS, Card
from game.engine.variants import DEFAULTS, Rules, rules_to_json

Output = TypeVar("Output")


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return a plain dict. Every import and every render goes through it, and a ChainMap is slow."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    jinja = _Environment(**options)
    jinja.globals |= {
        "_": gettext,
        "language": get_language,
        "static": cache(static),
        "url": cached(lambda name, *arguments: reverse(name, args=arguments)),
        "date": cached(date_format),
        "localtime": localtime,
        "rules_url": cached(rules_url),
        "wording": wording,
        "SUITS": SUITS,
    }
    jinja.filters |= {"cached": cached, "tuple": tuple}
    return jinja


def cached(draw: Callable[..., Output]) -> Callable[..., Output]:
    """Cache a macro or a function whose output depends only on its arguments and the language."""
    remembered = lru_cache(maxsize=4096)(lambda language, *arguments: draw(*arguments))
    return lambda *arguments: remembered(get_language(), *arguments)


def rules_url(rules: Rules, against_durak: bool = False) -> str:
    """Return the address of «Правила этой партии». Its query has the rules that differ from the defaults."""
    query = {key: str(value).lower() for key, value in rules_to_json(rules).items() if value != DEFAULTS[key]}
    return reverse("rules:this_game", query=query | ({"against_durak": "true"} if against_durak else {}))


def macro(name: str, *arguments: object, template: str = "board/cards.jinja") -> Markup:
    """Call a template's macro from Python."""
    macros = engines["jinja2"].env.get_template(template).module  # type: ignore[attr-defined]
    return Markup(getattr(macros, name)(*arguments))


def chip(card: Card, case: wording.Case = "nominative") -> Markup:
    """Draw a card for running text: its index and suit, with its full name for screen readers."""
    return macro("chip", card, case)
