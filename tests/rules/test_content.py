"""The Markdown files: true, whole, and alike in both languages."""

import re
from math import comb

import pytest
from django.utils import translation

from game.ai import Level
from game.engine.refusals import Reason
from game.progress.history import GAMES_KEPT
from game.progress.rating import MEASURED
from game.progress.summaries import EXPECTED_TRUMPS
from rules.documents import CONTENT_DIR, EXAMPLE, document, questions
from rules.examples import play_example

LANGUAGES = ("ru", "en")
NAMES = sorted(
    {"/".join(path.with_suffix("").relative_to(CONTENT_DIR).parts[1:]) for path in CONTENT_DIR.rglob("*.md")}
)

# Boards and other sites link to these, so none may go.
ANCHORS = {
    "durak": """
        first-lead redeal shared-stock no-throw-in-after-take draw pogony house-rules after-take first-five
        redeal-hand redeal-order redeal-kept redeal-score showing-the-trump no-trumps next-game trump-six
        ace-turned-up leading-several cover-order trumping taking-by-choice throwing-several throwing-early
        silent-pass first-bout discard shared-trump last-card resigning changing-rules
        as-usual draw-in-turn who-deals table-redeal who-throws-first others-throwing-early table-after-take
        partner-out table-resigning deck-of-32 varieties
    """,
    "table": "deal whole-deck throwing-in after-take neighbours transferring drawing end teams places decks",
    "perevodnoy": "first-bout transfer-back showing-a-trump cover-or-transfer drawing repetition",
    "proezdnoy": """
        showing no-first-transfer how-often enough-cards throwing-it-in after-covering after-a-transfer
        drawing first-bout-taken
    """,
    "yaponsky": """
        spades japanese trumping-a-spade ace-of-spades spade-turned-up first-lead transfers diamonds-alone
    """,
    "varieties": """
        no-trumps two-trumps hidden-trump road chukchi jokers five-cards threes matching-suits no-limit
        armenian cheats no-draws germany
    """,
}


def source(language, name):
    return (CONTENT_DIR / language / f"{name}.md").read_text(encoding="utf-8")


def skeleton(text):
    """All of a file that does not depend on its language."""
    return {
        "keys": re.findall(r"^(\w+): ", text.partition("\n\n")[0], re.M),
        "choices": re.findall(r"^(?:questions|play|contents): .*", text, re.M),
        "headings": re.findall(r"^(#+) .*\{#(.*)\}$", text, re.M),
        "conditions": re.findall(r"\[if .*?\]", text),
        "links": sorted(re.findall(r"\]\((.*?)\)", text)),
        "examples": [
            (found["kind"], re.sub(r"\|.*", "|", found["text"])) for found in EXAMPLE.finditer(text)
        ],
    }


@pytest.mark.parametrize("name", NAMES)
def test_every_example_is_true(name):
    text = source("ru", name)
    examples = list(EXAMPLE.finditer(text))
    assert 2 * len(examples) == text.count("```")
    for example in examples:
        assert play_example(example["text"]), example["title"]


@pytest.mark.parametrize("name", NAMES)
def test_both_languages_have_the_same_anchors_links_and_examples(name):
    assert skeleton(source("en", name)) == skeleton(source("ru", name))


@pytest.mark.parametrize("name", NAMES)
def test_every_heading_names_its_anchor(name):
    assert not re.findall(r"^#+ .*[^}\n]$", source("ru", name), re.M)


@pytest.mark.parametrize("name", NAMES)
def test_each_language_keeps_to_its_own_letters_and_quotes(name):
    assert not re.findall(r'[а-яё«»"]', source("en", name), re.I)
    assert not re.findall(r'["“”]| - |[♠♥♦♣]|\b(?:еще|ее|шестерк\w+)\b', source("ru", name), re.I)


def test_each_refusal_that_cards_can_show_has_an_example():
    shown = {reason for name in NAMES for reason in re.findall(r"^refuse (\w+)", source("ru", name), re.M)}
    slips = {Reason.GAME_OVER, Reason.NOT_HELD, Reason.MUST_LEAD, Reason.NO_SUCH_TARGET}
    assert shown == set(Reason) - slips


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ANCHORS)
def test_every_ruling_keeps_its_anchor(name, language):
    with translation.override(language):
        found = re.findall(r'<h\d id="(.*?)"', document(name).html)
    assert set(ANCHORS[name].split()) <= set(found)


def test_the_figures_in_the_text_are_the_real_ones(settings):
    no_trump_dealt = comb(27, 12) / comb(35, 12)
    assert f"{no_trump_dealt:.1%}" in source("en", "durak")
    assert f"{no_trump_dealt:.1%}".replace(".", ",") in source("ru", "durak")
    assert f"{EXPECTED_TRUMPS:.2f} trumps" in source("en", "faq")
    assert f"{EXPECTED_TRUMPS:.2f} козыря".replace(".", ",") in source("ru", "faq")

    (points,) = {round(10 * score) for _, opponent, _, score in MEASURED if opponent in set(Level)}
    assert f"{points} points in 10" in source("en", "faq")
    assert f"{points} очков из 10" in source("ru", "faq")

    days = settings.SESSION_COOKIE_AGE // (24 * 60 * 60)
    for name in ("faq", "privacy"):
        assert f"{days} days" in source("en", name)
        assert f"{days} дней" in source("ru", name)
        assert f"last {GAMES_KEPT:,} " in source("en", name)
        assert f"оследние {GAMES_KEPT} " in source("ru", name)


@pytest.mark.parametrize(
    ("language", "when"),
    [("ru", "в первой партии и после ничьей"), ("en", "in a first game or after a draw")],
)
def test_the_ruling_on_no_trumps_says_which_games_it_is_for(language, when):
    assert when in source(language, "durak").partition("{#no-trumps}")[2].split("\n\n")[1]


def test_an_answer_stops_at_the_next_heading():
    with translation.override("en"):
        last_of_its_group = questions()["pogony"]
    assert last_of_its_group.text == "What are pogony?"
    assert last_of_its_group.answer.startswith("<p>The word means")
    assert last_of_its_group.answer.endswith("pogony</a>.</p>")
