"""What every page's frame needs."""

from django import template
from django.template.context import Context
from django.urls import reverse, translate_url
from django.utils import translation
from django.utils.safestring import mark_safe

from game.visitor.preferences import Preferences, load_preferences

register = template.Library()


@register.simple_tag(takes_context=True)
def preferences(context: Context) -> Preferences:
    """The defaults on a page drawn without a session, as the error pages are."""
    session = getattr(context.get("request"), "session", None)
    return Preferences() if session is None else load_preferences(session)


@register.simple_tag(takes_context=True)
def this_page_in(context: Context, language: str) -> str:
    request = context.get("request")
    if request is not None and request.resolver_match:
        return translate_url(request.get_full_path(), language)
    with translation.override(language):
        return reverse("game:podkidnoy")


@register.simple_block_tag(takes_context=True)
def capture(context: Context, content: str, name: str) -> str:
    """Keep the rendered content in a variable, for a block that is needed twice."""
    context[name] = mark_safe(content.strip().replace('"', "&quot;"))
    return ""
