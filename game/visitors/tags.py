"""Template tags for every page's frame: `{% load site %}`."""

from typing import Any

from django import template
from django.template.context import Context
from django.urls import reverse, translate_url
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from game.visitors.models import Visitor
from game.visitors.sessions import visitor_or_default

register = template.Library()


@register.simple_tag(takes_context=True)
def get_visitor(context: Context) -> Visitor:
    """Return the visitor. An error page has none, and gets one with the default settings."""
    request: Any = context.get("request")
    return visitor_or_default(request) if hasattr(request, "visitor") else Visitor()


@register.simple_tag(takes_context=True)
def this_page_in(context: Context, language: str) -> str:
    request = context.get("request")
    if request is not None and request.resolver_match:
        return translate_url(request.get_full_path(), language)
    with translation.override(language):
        return reverse("solo:podkidnoy")


@register.simple_tag(takes_context=True)
def menu_link(context: Context, route: str, label: str) -> str:
    address, request = reverse(route), context.get("request")
    if request is not None and request.path == address:
        return format_html('<a href="{}" aria-current="page">{}</a>', address, label)
    return format_html('<a href="{}">{}</a>', address, label)


@register.simple_tag(takes_context=True)
def settings_and_back(context: Context) -> str:
    """Return the address of the settings, which lead back to this page or to where it leads back."""
    request = context.get("request")
    if request is None or not request.resolver_match:
        return reverse("visitors:settings")
    return reverse("visitors:settings", query={"from": request.GET.get("from", request.path)})


@register.simple_block_tag(takes_context=True)
def capture(context: Context, content: str, name: str) -> str:
    """Keep the rendered content in a variable, for a block that is needed twice."""
    context[name] = mark_safe(content.strip().replace('"', "&quot;"))
    return ""
