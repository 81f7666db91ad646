"""What search engines and link previews read: absolute addresses and JSON-LD."""

import json

from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


def absolute(request: HttpRequest, path: str) -> str:
    public_url: str = settings.PUBLIC_URL
    return public_url.rstrip("/") + path if public_url else request.build_absolute_uri(path)


def json_ld(kind: str, **properties: object) -> SafeString:
    data = {"@context": "https://schema.org", "@type": kind, **properties}
    # With no "<" in it, the text cannot close its element.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return format_html('<script type="application/ld+json">{}</script>', mark_safe(text))
