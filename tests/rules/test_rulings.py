"""Each ruling names its boards and is true of them, and each board links to its own rules."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from django.http import QueryDict
from django.utils import translation

from game.board.markup import rules_url
from game.engine.variants import AS_USUAL, DEFAULTS, NAMED_GAMES, Rules
from rules.documents import CONTENT_DIR, EXAMPLE
from rules.examples import InvalidExample, play_example
from rules.this_game import rules_from_query, rules_in_force
from tests.client import Visitor

# The words that open a ruling, and the boards that they mean.
LABELS = [
    ("Везде у нас", "On all our boards", "solo daily table room"),
    ("Везде, кроме раздачи дня", "Everywhere but in the deal of the day", "solo table room"),
    ("В любом нашем переводном", "In Transfer Durak on any of our boards", "solo table room"),
    ("В любой нашей игре с проездным", "In any of our games with a travel pass", "table room"),
    ("В нашем японском и в «пики пиками»", "In our Japanese Durak and spades on spades", "table room"),
    ("В игре с компьютером", "Against the computer", "solo daily table"),
    (
        "Один на один с компьютером и в раздаче дня",
        "One on one with the computer, and in the deal of the day",
        "solo daily",
    ),
    ("За большим столом и в комнатах", "At the larger table and in rooms", "table room"),
    ("Один на один с компьютером", "One on one with the computer", "solo"),
    ("В раздаче дня", "In the deal of the day", "daily"),
    ("За большим столом", "At the larger table", "table"),
    ("В комнатах", "In rooms", "room"),
]
BOARDS = {label: boards.split() for *labels, boards in LABELS for label in labels}
ON_OR_OFF = ("правило включено", "on,"), ("выключено", "off")
# The rulings that depend on a house rule: how the answer starts with it, and without it.
ANSWERS = {
    ("durak", "after-take"): ("after_take", *ON_OR_OFF),
    ("durak", "first-five"): ("first_five", *ON_OR_OFF),
    ("durak", "draw-in-turn"): ("draw_in_turn", *ON_OR_OFF),
    ("durak", "no-throw-in-after-take"): ("after_take", ("да", "yes"), ("нет", "no")),
    ("faq", "throwing-in"): ("after_take", ("да", "yes"), ("нет", "no")),
    ("durak", "table-after-take"): ("after_take", ("каждому", "[once"), ()),
    ("durak", "first-bout"): ("first_five", ("пять", "five"), ("шесть", "six")),
    ("durak", "shared-stock"): ("draw_in_turn", ("по очереди", "in turn"), ("пополам", "half")),
    ("durak", "shared-trump"): (
        "draw_in_turn",
        ("колоду [не делят", "the stock is [not"),
        ("тому", "the def"),
    ),
}


def sections(language, page):
    text = (CONTENT_DIR / language / f"{page}.md").read_text(encoding="utf-8")
    return dict(re.findall(r"^#+ [^\n]*\{#([\w-]+)\}\n(.*?)(?=^#|\Z)", text, re.M | re.S))


def rulings(language, page):
    """The questions between «Спорные случаи» and the section after it."""
    found = sections(language, page)
    anchors, end = list(found), "house-rules" if page == "durak" else "advice"
    between = anchors[anchors.index("disputes") : anchors.index(end)]
    return {anchor: found[anchor] for anchor in between if not anchor.startswith("disputes")}


def answers(text):
    """What a ruling says for each board."""
    said = re.findall(r"^\*\*(.*?),?\*\* (?:— )?(.*)", text, re.M)
    pairs = [(board, answer) for label, answer in said for board in BOARDS.get(label, ())]
    assert len(pairs) == len(dict(pairs))
    return dict(pairs)


def rules_link(visitor):
    return visitor.page.select_one("#board").find("a", string="Правила этой партии")["href"]


def linked_rules(visitor):
    return rules_from_query(QueryDict(urlsplit(rules_link(visitor)).query))


def submit_setup(path, **changes):
    visitor = Visitor(path)
    checked = {box["name"]: box.get("value", "on") for box in visitor.page.select("#setup input[checked]")}
    visitor.path = urlsplit(path).path
    return visitor.create(**checked | changes)


def started_room(**changes):
    room = submit_setup("/friends/", name="Аня", **changes)
    room.path = room.response.redirect_chain[-1][0]
    return room.press("start")


@pytest.fixture
def defaults(db, plain_computer):
    """The rules that a new visitor gets on each board, at tables of two."""
    boards = {
        "solo": Visitor("/").post("deal"),
        "daily": Visitor("/daily/").post("deal"),
        "table": submit_setup("/table/", seats=2),
        "room": started_room(seats=2),
    }
    return {board: linked_rules(visitor) for board, visitor in boards.items()}


@pytest.mark.parametrize("page", ["durak", "perevodnoy", "proezdnoy", "yaponsky"])
def test_every_ruling_names_its_boards_and_the_same_in_both_languages(page):
    russian, english = (
        {anchor: set(answers(text)) for anchor, text in rulings(language, page).items()}
        for language in ("ru", "en")
    )
    assert len(russian) >= 6
    assert russian == english
    assert [anchor for anchor, boards in russian.items() if not boards] == []


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_answers_agree_with_the_boards_real_defaults(defaults, language):
    for (page, anchor), (rule, when_on, when_off) in ANSWERS.items():
        said = answers(sections(language, page)[anchor])
        assert set(said) == {board for board in defaults if when_off or getattr(defaults[board], rule)}
        for board, answer in said.items():
            assert answer.startswith(when_on if getattr(defaults[board], rule) else when_off), (anchor, board)

    # The rulings call these choices, which no board makes by itself.
    customs = ("show_trump", "no_first_transfer", "spades_only", "diamonds")
    assert not any(getattr(rules, custom) for rules in defaults.values() for custom in customs)

    said = answers(sections(language, "durak")["house-rules"])
    for board, rules in defaults.items():
        said_on = said[board].startswith(("включены", "on,"))
        assert {rule: getattr(rules, rule) for rule in AS_USUAL} == dict.fromkeys(AS_USUAL, said_on), board


def test_a_ruling_whose_example_fails_on_a_board_has_another_answer_for_it(defaults):
    failing = set()
    for anchor, text in rulings("ru", "durak").items():
        for example in EXAMPLE.finditer(text):
            for board in answers(text):
                house_rules = ", ".join(rule for rule in AS_USUAL if getattr(defaults[board], rule))
                try:
                    play_example(f"rules: {house_rules or 'podkidnoy'}\n{example['text']}")
                except InvalidExample:
                    failing.add((anchor, board))
    assert failing == {
        (anchor, board)
        for anchor in ("no-throw-in-after-take", "shared-stock")
        for board in ("table", "room")
    }


def test_a_board_links_to_the_rules_that_were_chosen(db, plain_computer):
    table = Visitor("/table/").create(variant="perevodnoy", seats=4, deck=52, teams="on", first_five="on")
    assert linked_rules(table) == Rules(transfer=True, seats=4, deck=52, teams=True, first_five=True)
    assert linked_rules(Visitor("/prostoy/").post("deal")) == Rules(throw_in=False)
    assert linked_rules(Visitor("/puzzles/1/")) == Rules()


def test_a_board_links_to_its_choice_of_who_leads_from_the_first_game(db, plain_computer):
    for board in (submit_setup("/table/", against_durak="on"), started_room(seats=3, against_durak="on")):
        assert "«под дурака»" in board.client.get(rules_link(board)).text


@pytest.mark.parametrize(
    ("page", "names"), [("proezdnoy", ["proezdnoy"]), ("yaponsky", ["yaponsky", "piki"])]
)
def test_a_pages_buttons_deal_its_games_with_the_rules_that_the_rulings_give_the_table(defaults, page, names):
    buttons = Visitor(f"/rules/{page}/").page.select("header .play a")
    usual = {rule: getattr(defaults["table"], rule) for rule in AS_USUAL}
    dealt = [linked_rules(submit_setup(button["href"])) for button in buttons]
    assert dealt == [replace(NAMED_GAMES[name], **usual) for name in names]


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("rule", DEFAULTS)
def test_every_rule_changes_the_page(rule, language):
    """A new field of Rules fails here until this-game.md has a line for it."""
    tables = [Rules(), Rules(seats=4, transfer=True)]
    value = {"seats": 3, "deck": 52}.get(rule, not DEFAULTS[rule])
    tables = tables[1:] if rule == "teams" else tables
    with translation.override(language):
        pages = [(rules_in_force(rules), rules_in_force(replace(rules, **{rule: value}))) for rules in tables]
    assert any(before != after for before, after in pages)
    assert not any("[if" in page for pair in pages for page in pair)


@pytest.mark.parametrize(
    ("rules", "shown", "left_out"),
    [
        (Rules(), ["Вдогонку не", "делят пополам", "Переводить нельзя", "36 карт"], ["пять карт", "стрелке"]),
        (Rules(after_take=True, first_five=True), ["Вдогонку подкидывают", "пять карт"], ["Вдогонку не"]),
        (Rules(seats=4, deck=24, teams=True), ["не делят", "добора нет", "Своим не"], ["пополам", "36"]),
        (Rules(seats=5, neighbours=True), ["только соседи"], ["подкидывают все", "добора нет"]),
        (Rules(throw_in=False), ["отбит заход"], ["может подкинуть"]),
        (Rules(transfer=True), ["с первого же кона", "Проездного нет"], ["не переводят", "с проездным"]),
        (
            Rules(transfer=True, show_trump=True, no_first_transfer=True),
            ["не переводят", "с проездным"],
            ["с первого же кона", "Проездного нет"],
        ),
        (Rules(show_trump=True, no_first_transfer=True), ["Переводить нельзя"], ["Со второго", "проездн"]),
        (Rules(spades_only=True), ["Пики пиками", "козырями не бывают"], ["масти или козырем", "бубны"]),
        (Rules(diamonds=True), ["всегда бубны", "масти или козырем"], ["Пики", "Козырь назначает"]),
    ],
)
def test_the_page_has_only_the_rules_in_force(client, rules, shown, left_out):
    with translation.override("ru"):
        url = rules_url(rules)
    text = BeautifulSoup(client.get(url).content, "html.parser").select_one(".text").text
    assert [words for words in shown + left_out if words in text] == shown


@pytest.mark.parametrize(
    ("query", "leader"),
    [
        ("seats=3", "следующий за ним"),
        ("seats=3&against_durak=true", "«под дурака»"),
        ("against_durak=true", "победитель прошлой"),
    ],
)
def test_the_page_says_who_leads_the_next_game(client, query, leader):
    page = BeautifulSoup(client.get(f"/rules/this-game/?{query}").content, "html.parser")
    (line,) = (item.text for item in page.select(".text li") if item.text.startswith("В остальных партиях"))
    assert leader in line


@pytest.mark.parametrize(
    ("query", "cause"),
    [("seats=9", "not 9"), ("teams=true", "four or six"), ("transfer=<b>", "'<b>'"), ("deck=", "'deck'")],
)
def test_a_bad_link_names_its_fault_and_shows_no_rules(client, query, cause):
    with translation.override("ru"):
        response = client.get(f"/en/rules/this-game/?utm_source=chat&{query}")
    page = BeautifulSoup(response.content, "html.parser")
    assert response.status_code == 400
    assert cause in page.select_one("[role=alert]").text
    assert not page.select(".text li")


@pytest.mark.parametrize(
    ("referer", "is_linked"),
    [
        ("http://testserver/room/abc/", True),
        ("http://testserver/en/rules/this-game/", False),
        ("https://example.com/", False),
        ("javascript:alert(1)", False),
        ("", False),
    ],
)
def test_the_page_leads_back_to_the_board_and_never_off_the_site(client, referer, is_linked):
    page = BeautifulSoup(client.get("/rules/this-game/", headers={"Referer": referer}).content, "html.parser")
    assert [link["href"] for link in page.select("#to-board")] == ([referer] if is_linked else [])
