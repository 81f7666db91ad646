"""What the rest of the site takes from the rules app."""

from functools import cache, lru_cache

from django import template
from django.conf import settings
from django.template.context import Context
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import translate_url
from django.utils.encoding import escape_uri_path
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from rules.documents import questions
from rules.games import customs, games
from rules.seo import absolute_url

register = template.Library()


@register.simple_tag(takes_context=True)
def page_links(context: Context) -> str:
    """Render the canonical URL, its translations and the link preview, or nothing for an unknown URL."""
    request = context.get("request")
    if request is None or not request.resolver_match:
        return ""
    return _page_links(absolute_url(request, "/").rstrip("/"), escape_uri_path(request.path), get_language())


@register.simple_tag
def game_prose(variant: str) -> SafeString:
    """Render the text under a board: «Как играть», the questions and «Ещё сыграть»."""
    return _game_prose(variant, get_language())


@lru_cache(maxsize=256)
def _page_links(origin: str, path: str, language: str) -> SafeString:
    addresses = {code: origin + translate_url(path, code) for code, _ in settings.LANGUAGES}
    context = {
        "canonical": origin + path,
        "alternates": {**addresses, "x-default": addresses[settings.LANGUAGE_CODE]}.items(),
        "image": origin + static(f"site/preview-{language}.png"),
    }
    return render_to_string("rules/parts/page_links.html", context)


@cache
def _game_prose(variant: str, language: str) -> SafeString:
    others, known = games(), questions()
    game = others.pop(variant)
    shown = [known[anchor] for anchor in game.prose.meta["questions"].split()]
    context = {"game": game, "questions": shown, "others": others.values(), "customs": customs().values()}
    return render_to_string("rules/parts/game_prose.html", context)
