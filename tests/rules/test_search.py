"""The search over the reference."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from rules.search import MAX_QUERY_LENGTH, index
from tests.benchmarks.search import misses, read_questions

QUESTION_SETS = sorted((Path(__file__).parent / "questions").glob("*.txt"))


@pytest.fixture
def page(client):
    def get(query, path="/search/", status=200):
        with translation.override("ru"):
            response = client.get(path, {"q": query})
        assert response.status_code == status
        return BeautifulSoup(response.content, "html.parser")

    return get


@pytest.mark.parametrize("path", QUESTION_SETS, ids=lambda path: path.stem)
def test_45_of_50_questions_find_their_answer_in_the_first_three(path):
    questions = read_questions(path)
    assert len(questions) == 50
    assert set().union(*questions.values()) <= {section.key for section in index("ru").sections}
    assert len(misses(questions)) <= 5


@pytest.mark.parametrize(
    ("query", "url"),
    [
        ("можно ли подкинуть когда взял", "/rules/durak/#no-throw-in-after-take"),
        ("ТРЕШКА", "/rules/durak/#varieties"),
        ("трёшка", "/rules/durak/#varieties"),
        ("что такое кон", "/rules/durak/#term-bout"),
        ("выбить козыря", "/rules/lessons/#forcing-a-trump"),
        ("клавиат", "/faq/#keyboard"),
        ("клавеатуры", "/faq/#keyboard"),
        ("keyboards", "/en/faq/#keyboard"),
    ],
)
def test_the_first_result(page, query, url):
    assert page(query).select_one("#results a")["href"] == url


def test_a_result_gives_the_answer_for_each_board(page):
    snippet = page("throw in after he takes", "/en/search/").select_one(
        '#results li:has(a[href$="#no-throw-in-after-take"]) p'
    )
    assert "in rooms, yes" in snippet.text
    assert "deal of the day, no" in snippet.text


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
