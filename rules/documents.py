"""The Markdown files under content/, rendered once per process."""

import re
from dataclasses import dataclass
from functools import cache
from html import unescape
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from markdown import Markdown

from game.board.tags import suit
from game.engine.cards import SUITS
from rules.diagrams import render_diagram
from rules.examples import InvalidExample

CONTENT_DIR = Path(__file__).parent / "content"
# Served under /rules/.
ARTICLES = ("durak", "perevodnoy", "proezdnoy", "yaponsky", "prostoy", "table", "varieties", "lessons")
REFERENCE = ("index", *ARTICLES, "faq")  # the pages that open offline
EXAMPLE = re.compile(r"^```(?P<kind>example|steps) (?P<title>[^\n]+)\n(?P<text>.*?)^```$", re.M | re.S)
_NAMED_LINK = re.compile(r"(?<=\]\()[a-z]+:[a-z_]+(?=[#)])")
_DIAGRAM = re.compile(r"<p>\[diagram (\d+)\]</p>")
_INDEX = re.compile(r"<p>\[index ([\w-]+)\]</p>")
_QUESTION = re.compile(r'<h3 id="([\w-]+)">(.*?)</h3>(.*?)(?=<h[23] |\Z)', re.S)
_SUIT = re.compile(r"\[suit ([shdc])\] (\w+)")


@dataclass(frozen=True)
class Document:
    meta: dict[str, str]  # the "key: value" lines that open the file
    lead: SafeString
    html: SafeString
    outline: list[dict[str, Any]]  # the headings, each with its "id", "name" and "children"


class Question(NamedTuple):
    text: str
    answer: SafeString


def document(name: str) -> Document:
    """Return content/<the active language>/<name>.md, rendered."""
    return _document(name, get_language())


def questions() -> dict[str, Question]:
    """Return the questions of faq.md in the active language, by anchor."""
    found = _QUESTION.findall(document("faq").html)
    return {anchor: Question(plain_text(text), mark_safe(answer.strip())) for anchor, text, answer in found}


def plain_text(html: str) -> str:
    return re.sub(r"\n+", " ", unescape(strip_tags(html))).strip()


@cache
def _document(name: str, language: str) -> Document:
    try:
        return render_markdown((CONTENT_DIR / language / f"{name}.md").read_text(encoding="utf-8"))
    except InvalidExample as error:
        error.add_note(f"in content/{language}/{name}.md")
        raise


def render_markdown(source: str) -> Document:
    source = source.replace(" —", "\N{NO-BREAK SPACE}—")
    examples = list(EXAMPLE.finditer(source))
    numbers = count()
    prose = EXAMPLE.sub(lambda _: f"[diagram {next(numbers)}]", source)
    prose = _NAMED_LINK.sub(lambda link: reverse(link[0]), prose)

    markdown: Any = Markdown(  # the extensions add attributes of their own
        extensions=["attr_list", "def_list", "meta", "tables", "toc"],
        extension_configs={"toc": {"anchorlink": True, "anchorlink_class": "anchor"}},
        output_format="html",
    )
    html = markdown.convert(prose)
    meta = {key: " ".join(lines) for key, lines in markdown.Meta.items()}
    outline = markdown.toc_tokens

    sections = {heading["id"]: heading for heading in outline}
    html = _INDEX.sub(lambda found: render_to_string("rules/parts/index.html", sections[found[1]]), html)
    html = _SUIT.sub(lambda found: _named_suit(found[1], found[2]), html)
    html = _DIAGRAM.sub(lambda found: _diagram(examples[int(found[1])], f"example-{found[1]}"), html)
    return Document(meta, mark_safe(Markdown().convert(meta.get("lead", ""))), mark_safe(html), outline)


def _named_suit(letter: str, name: str) -> str:
    sign = suit(SUITS.index(letter))
    return format_html(
        '<span class="named-suit"><span class="chip" aria-hidden="true">{}</span> {}</span>', sign, name
    )


def _diagram(example: re.Match[str], name: str) -> str:
    return render_diagram(example["text"], example["title"], name, stepped=example["kind"] == "steps")
