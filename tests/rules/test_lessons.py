"""The lessons that reasons and puzzles link to."""

import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from game.ai.endgame import exact_values
from game.board.lessons import lesson_text
from game.coach.kinds import Lesson
from rules.documents import CONTENT_DIR, EXAMPLE
from rules.examples import play_example


@pytest.mark.django_db
@pytest.mark.parametrize("language", ["ru", "en"])
def test_each_lesson_is_where_its_link_leads_with_its_title_and_a_diagram(client, language):
    with translation.override(language):
        lessons = list(map(lesson_text, Lesson))
        page = BeautifulSoup(client.get(lessons[0].url).content, "html.parser")
    for lesson in lessons:
        heading = page.find(id=lesson.url.partition("#")[2])
        assert heading.text == lesson.title
        assert heading.find_next(class_="felt").find_previous("h2") is heading


def test_in_each_ending_the_move_taught_is_better_than_some_other_and_none_is_better():
    text = (CONTENT_DIR / "en" / "lessons.md").read_text(encoding="utf-8")
    examples = [play_example(found["text"]) for found in EXAMPLE.finditer(text)]
    endings = [one for one in examples if not one[0].position.stock and one[0].position.rules.seats == 2]
    assert len(endings) == 10
    for first, second, *_ in endings:
        values = exact_values(first.position)
        assert values[second.position.history[0][1]] == max(values.values()) > min(values.values()), (
            first.comment
        )
