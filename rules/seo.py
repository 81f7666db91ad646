"""What search engines and link previews read: absolute URLs, JSON-LD and the sitemap."""

import json
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from game.tutorial.lessons import LESSONS
from rules.documents import REFERENCE, Question, plain_text
from rules.games import BOARDS


class PagesSitemap(Sitemap):  # type: ignore[type-arg]
    """Every page that is the same for all visitors, in both languages."""

    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        pages = [f"rules:{name}" for name in (*REFERENCE, "games", "privacy")]
        boards = [f"solo:{board}" for board in BOARDS] + [f"tutorial:{lesson.name}" for lesson in LESSONS]
        company = ["matchmaking:people", "rooms:friends"]
        return [*boards, *company, "puzzles:index", "review:fair", "review:upload", *pages]

    def location(self, item: str) -> str:
        return reverse(item)

    def get_protocol(self, protocol: str | None = None) -> str:
        return urlsplit(settings.PUBLIC_URL).scheme or super().get_protocol(protocol)

    def get_domain(self, site: Any = None) -> str:
        return urlsplit(settings.PUBLIC_URL).netloc or super().get_domain(site)


def absolute_url(request: HttpRequest, path: str) -> str:
    public_url: str = settings.PUBLIC_URL
    return public_url.rstrip("/") + path if public_url else request.build_absolute_uri(path)


def json_ld(kind: str, **properties: object) -> SafeString:
    data = {"@context": "https://schema.org", "@type": kind, **properties}
    # With no "<" in it, the text cannot close its element.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return format_html('<script type="application/ld+json">{}</script>', mark_safe(text))


def faq_json_ld(questions: Iterable[Question]) -> SafeString:
    entries = [
        {"@type": "Question", "name": text, "acceptedAnswer": {"@type": "Answer", "text": plain_text(answer)}}
        for text, answer in questions
    ]
    return json_ld("FAQPage", mainEntity=entries)
