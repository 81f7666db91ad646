"""The questions, written once in faq.md and shown there and under the boards."""

import re
from collections.abc import Iterable
from html import unescape
from typing import NamedTuple

from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe

from rules.documents import document
from rules.linked_data import json_ld

_QUESTION = re.compile(r'<h3 id="([\w-]+)">(.*?)</h3>(.*?)(?=<h[23] |\Z)', re.S)


class Question(NamedTuple):
    text: str
    answer: SafeString


def questions() -> dict[str, Question]:
    """Every question in the active language, by its anchor."""
    found = _QUESTION.findall(document("faq").html)
    return {anchor: Question(_plain(heading), mark_safe(answer.strip())) for anchor, heading, answer in found}


def faq_json_ld(shown: Iterable[Question]) -> SafeString:
    entries = [
        {"@type": "Question", "name": text, "acceptedAnswer": {"@type": "Answer", "text": _plain(answer)}}
        for text, answer in shown
    ]
    return json_ld("FAQPage", mainEntity=entries)


def _plain(html: str) -> str:
    return re.sub(r"\n+", " ", unescape(strip_tags(html))).strip()
