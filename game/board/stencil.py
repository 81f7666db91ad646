"""Templates for the path of a move, where Django's renderer would take longer than all the rest.

A template is rendered once for each shape, with blanks in place of its texts. A request only fills them in.
"""

import re
from functools import lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils.autoreload import file_changed
from django.utils.html import strip_spaces_between_tags
from django.utils.safestring import SafeString

_BLANK = re.compile(r"(?:\s*\n\s*)?\0(\w+)\0(?:\s*\n\s*)?")


def fill(template: str, language: str, shape: dict[str, object], **texts: str | None) -> SafeString:
    """Render `template` in the active language, which is `language`.

    The template may do anything with the values of `shape`, which must be hashable and few. A text it may
    only print, or test for being empty.
    """
    pieces = list(_stencil(template, language, tuple(shape.items()), tuple(filter(texts.get, texts))))
    for index in range(1, len(pieces), 2):
        text = texts[pieces[index]]
        pieces[index] = text if isinstance(text, SafeString) else escape(str(text))
    return SafeString("".join(pieces))


def render(template: str, **context: object) -> SafeString:
    """The ordinary way, with no white space between tags."""
    return SafeString(strip_spaces_between_tags(render_to_string(template, context).strip()))


@lru_cache(maxsize=1024)
def _stencil(
    template: str, language: str, shape: tuple[tuple[str, object], ...], blanks: tuple[str, ...]
) -> list[str]:
    """Markup and the names of blanks, by turns."""
    return _BLANK.split(render(template, **dict(shape), **{name: f"\0{name}\0" for name in blanks}))


file_changed.connect(lambda **event: _stencil.cache_clear(), weak=False)  # for `runserver`
