"""The search over the reference."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from rules.search import MAX_QUERY_LENGTH, index
from tests.benchmarks.search import misses, read_questions

QUESTIONS = Path(__file__).parent / "questions/blind.txt"


@pytest.fixture
def page(client):
    def get(query, path="/search/", status=200):
        with translation.override("ru"):
            response = client.get(path, {"q": query})
        assert response.status_code == status
        return BeautifulSoup(response.content, "html.parser")

    return get


def test_45_of_50_questions_find_their_answer_in_the_first_three():
    questions = read_questions(QUESTIONS)
    assert len(questions) == 50
    assert set().union(*questions.values()) <= {section.key for section in index("ru").sections}
    assert len(misses(questions)) <= 5


@pytest.mark.parametrize(
    ("query", "url"),
    [
        ("можно ли подкинуть когда взял", "/rules/durak/#no-throw-in-after-take"),
        ("ТРЕШКА", "/rules/varieties/#threes"),
        ("трёшка", "/rules/varieties/#threes"),
        ("дурак с джокерами", "/rules/varieties/#jokers"),
        ("безкозырный дурак", "/rules/varieties/#no-trumps"),
        ("как играть с проездным", "/rules/proezdnoy/#in-a-minute"),
        ("можно ли засветить козырь второй раз", "/rules/proezdnoy/#how-often"),
        ("первый кон не переводят", "/rules/proezdnoy/#no-first-transfer"),
        ("правила японского дурака", "/rules/yaponsky/#japanese"),
        ("чем побить туза пик", "/rules/yaponsky/#ace-of-spades"),
        ("могут ли пики быть козырями", "/rules/yaponsky/#spade-turned-up"),
        ("под дурака", "/rules/durak/#next-game"),
        ("proezdnoy rules", "/en/rules/proezdnoy/#in-a-minute"),
        ("what beats the ace of spades", "/en/rules/yaponsky/#ace-of-spades"),
        ("что такое кон", "/rules/durak/#term-bout"),
        ("выбить козыря", "/rules/lessons/#forcing-a-trump"),
        ("первый отб", "/rules/durak/#first-bout"),
        ("клавиат", "/faq/#keyboard"),
        ("клавеатуры", "/faq/#keyboard"),
        ("keyboards", "/en/faq/#keyboard"),
    ],
)
def test_the_first_result(page, query, url):
    assert page(query).select_one("#results a")["href"] == url


def test_a_result_gives_the_answer_for_each_board(page):
    rooms, solo, *_ = page("throw in after he takes", "/en/search/").select(
        '#results li:has(a[href$="#no-throw-in-after-take"]) p'
    )
    assert "in rooms, yes" in rooms.text
    assert "deal of the day, no" in solo.text


@pytest.mark.parametrize("query", ["первый отбой", "вдогонку", "добор по очереди"])
def test_a_house_rule_is_not_quoted_as_if_it_held_everywhere(page, query):
    rules = ", ".join(
        f'a[href$="durak/#{anchor}"]' for anchor in ("first-five", "after-take", "draw-in-turn")
    )
    result = page(query).select_one(f"#results li:has({rules})")
    assert "в раздаче дня\xa0— выключено" in result.text


def test_a_question_that_the_rules_also_have_is_listed_once(page):
    titles = [link.text for link in page("можно ли подкинуть когда взял").select("#results a")]
    assert titles.count("Можно ли подкидывать, когда соперник берёт?") == 1


@pytest.mark.parametrize("language", ["ru", "en"])
def test_keywords_name_real_sections_and_no_word_is_in_two_groups(language):
    with translation.override(language):
        found = index(language)
    assert set(found.keywords) <= {section.key for section in found.sections}
    assert sum(len(group.split()) for group in set(found.synonyms.values())) == len(found.synonyms)


@pytest.mark.parametrize("query", ["зззз", "?!", "\0", "²", '"><script>zzz</script>'])
def test_nonsense_gets_an_answer_and_stays_text(page, query):
    found = page(query)
    assert not found.select("main script")
    assert found.select_one("#search-status").text.strip()


def test_an_empty_query_and_a_long_one(page):
    assert not page(" ").select_one("#search-status").text.strip()
    refused = page("а" * (MAX_QUERY_LENGTH + 1), status=400)
    assert f"до {MAX_QUERY_LENGTH} знаков" in refused.select_one("#search-status").text
