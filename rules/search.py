"""Search over the sections of the reference: BM25F (Robertson and Zaragoza, 2009) on stems and synonyms."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from itertools import accumulate, islice, pairwise
from math import log
from statistics import fmean
from typing import NamedTuple

import snowballstemmer
from django.urls import reverse
from django.utils import translation

from rules.documents import ARTICLES, CONTENT_DIR, document, plain_text

MAX_QUERY_LENGTH = 200
MAX_RESULTS = 8
SNIPPET_LENGTH = 250
TITLE_WEIGHT, KEYWORD_WEIGHT, PAIR_WEIGHT, WEAK_WORD_WEIGHT = 4, 2.5, 0.4, 0.3
K1, B = 1.6, 0.7  # BM25's saturation and length normalisation
GLOSSARY_WEIGHT = 0.6  # a question of several words is seldom after a definition
LESSON_WEIGHT = 0.8  # more people ask what is allowed than what is wise
TITLE_BONUS = 0.3  # for a title that is wholly in the query

_HEADING = re.compile(r'<(?:h[234]|dt) id="([\w-]+)">(.*?)</(?:h[234]|dt)>')
_NOT_PROSE = re.compile(r'<figure.*?</figure>|<ul class="index">.*</ul>|<thead>.*?</thead>', re.S)
_BLOCK = re.compile(r"<(p|li|dd|tr)>(.*?)</\1>", re.S)
_WORD = re.compile(r"[^\W\d_]+|\d+")


class Section(NamedTuple):
    page: str
    anchor: str
    title: str
    blocks: list[str]  # its paragraphs, list items and table rows, as plain text

    @property
    def key(self) -> str:
        return f"{self.page}#{self.anchor}"


class Result(NamedTuple):
    key: str
    url: str
    title: str
    page_name: str
    snippet: list[str]
    language: str


def find_sections(query: str) -> list[Result]:
    """Return the best sections first, in the language of the query's letters."""
    letters = "ru" if re.search("[а-яё]", query, re.I) else "en" if re.search("[a-z]", query, re.I) else None
    with translation.override(language := letters or translation.get_language()):
        return index(language).search(query)


def sections() -> Iterator[Section]:
    """Yield the text under each heading and glossary term, in the active language."""
    for page in (*ARTICLES, "faq"):
        parts = iter(_HEADING.split(document(page).html)[1:])
        for anchor, title, html in zip(parts, parts, parts, strict=True):
            prose = _NOT_PROSE.sub("", html).replace("</td>\n<td>", ": ")
            if blocks := [plain_text(block) for _, block in _BLOCK.findall(prose)]:
                yield Section(page, anchor, plain_text(title), blocks)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("ё", "е"))


def _pairs(terms: list[str]) -> list[str]:
    """Join neighbouring terms, so that «первый отбой» counts for more than its two words apart."""
    return ["+".join(sorted(pair)) for pair in pairwise(terms)]


def _snippet(blocks: list[str]) -> list[str]:
    """Return whole blocks, as many as reach SNIPPET_LENGTH, so that no answer is cut short."""
    starts = accumulate(map(len, blocks), initial=0)
    return [block for block, start in zip(blocks, starts, strict=False) if start < SNIPPET_LENGTH]


class Index:
    """The sections of the active language, with the word lists of its search.toml."""

    def __init__(self, language: str) -> None:
        config = tomllib.loads((CONTENT_DIR / language / "search.toml").read_text(encoding="utf-8"))
        self.language, self.stemmer = language, config["stemmer"]
        self.stop_words = set(config["stop_words"].split())
        self.synonyms = {word: group for group in config["synonyms"] for word in group.split()}
        self.weak_terms = set(map(self._term, config["weak_words"].split()))
        self.keywords: dict[str, str] = config["keywords"]
        self.sections = list(sections())
        self.vocabulary: dict[str, str] = {}  # each word of the reference, and its term
        self.scores: dict[str, dict[int, float]] = defaultdict(dict)  # by term, then by section

        self.titles = [self._learn(section.title) for section in self.sections]
        bodies = [self._learn(" ".join(section.blocks)) for section in self.sections]
        mean_length = fmean(map(len, bodies))
        for number, (section, body) in enumerate(zip(self.sections, bodies, strict=True)):
            phrases = self.keywords.get(section.key, "").split(",")
            fields = [
                (self.titles[number], TITLE_WEIGHT),
                (body, 1 / (1 - B + B * len(body) / mean_length)),
                *((self._learn(phrase), KEYWORD_WEIGHT) for phrase in phrases),
            ]
            counts: dict[str, float] = defaultdict(float)
            for terms, weight in fields:
                for term in terms + _pairs(terms):
                    counts[term] += weight
            for term, count in counts.items():
                self.scores[term][number] = count / (K1 + count)

    def search(self, query: str) -> list[Result]:
        terms: list[str] = []
        for word in _words(query):
            if term := self._known_term(word, terms[-1] if terms else ""):
                terms.append(term)
        weights = {term: WEAK_WORD_WEIGHT if term in self.weak_terms else 1 for term in terms}
        weights |= dict.fromkeys(_pairs(terms), PAIR_WEIGHT)
        totals: dict[int, float] = defaultdict(float)
        for term, weight in weights.items():
            for number, score in self.scores.get(term, {}).items():
                totals[number] += weight * self._idf(term) * score
        for number in totals:
            title = self.titles[number]
            totals[number] *= 1 + TITLE_BONUS * sum(term in terms for term in title) / max(len(title), 1)
            if len(terms) > 1 and self.sections[number].anchor.startswith("term-"):
                totals[number] *= GLOSSARY_WEIGHT
            if self.sections[number].page == "lessons":
                totals[number] *= LESSON_WEIGHT
        ranked = Counter(totals).most_common()
        best = self._without_repeats(number for number, total in ranked if total > ranked[0][1] / 3)
        return [self._result(number, terms) for number in islice(best, MAX_RESULTS)]

    def _without_repeats(self, numbers: Iterable[int]) -> Iterator[int]:
        """Yield only the first of a question and the section of the rules that has the same title."""
        seen = set()
        for number in numbers:
            title, is_question = (
                tuple(_words(self.sections[number].title)),
                self.sections[number].page == "faq",
            )
            if (title, not is_question) not in seen:
                seen.add((title, is_question))
                yield number

    def _idf(self, term: str) -> float:
        return log(1 + len(self.sections) / (len(self.scores[term]) + 0.5))

    def _term(self, word: str) -> str:
        """Return the word's group of synonyms, else its stem; for a stop word, nothing."""
        if word in self.stop_words:
            return ""
        patterns = (word, *(word[:end] + "*" for end in range(len(word), 2, -1)))
        group = next(filter(None, map(self.synonyms.get, patterns)), None)
        # A stemmer keeps state, so threads cannot share one.
        return group or str(snowballstemmer.stemmer(self.stemmer).stemWord(word))

    def _learn(self, text: str) -> list[str]:
        """Return the text's terms, adding its words to the vocabulary."""
        words = _words(text)
        self.vocabulary |= {word: self._term(word) for word in words if word not in self.vocabulary}
        return [term for word in words if (term := self.vocabulary[word])]

    def _known_term(self, word: str, previous: str) -> str:
        """Return the word's term, taking one that the reference lacks as half-typed or misspelt."""
        term = self._term(word)
        if not term or term in self.scores:
            return term
        if len(word) < 3:
            return ""
        alike = [known for known in self.vocabulary if known[0] == word[0]]
        completions = Counter(self.vocabulary[known] for known in alike if known.startswith(word))

        def likelihood(term: str) -> tuple[float, int]:
            # After «первый», «отб» is «отбой», though more words begin «отби».
            [pair] = _pairs([previous, term])
            return max(self.scores.get(pair, {}).values(), default=0), completions[term]

        if completions:
            return max(completions, key=likelihood)
        return next((self.vocabulary[known] for known in get_close_matches(word, alike, 1, 0.82)), "")

    def _result(self, number: int, terms: list[str]) -> Result:
        section, wanted = self.sections[number], set(terms) - set(self.titles[number])

        def relevance(block: str) -> float:
            return sum(map(self._idf, {self.vocabulary[word] for word in _words(block)} & wanted))

        # An answer is quoted from its start, so that none of the boards that it names is skipped.
        start = 0 if "?" in section.title else section.blocks.index(max(section.blocks, key=relevance))
        return Result(
            section.key,
            reverse(f"rules:{section.page}", fragment=section.anchor),
            section.title,
            document(section.page).meta["name"],
            _snippet(section.blocks[start:]),
            self.language,
        )


index = cache(Index)
