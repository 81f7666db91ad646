"""The charts and the commonest mistake on the statistics page."""

from bs4 import BeautifulSoup

from game.board.lessons import lesson_text
from game.coach.kinds import LESSON_OF


def heights(page, section):
    return [int(place.split(",")[1]) for place in page.select_one(f"#{section} polyline")["points"].split()]


def test_a_newcomer_is_told_how_to_get_a_rating(client, db):
    page = BeautifulSoup(client.get("/en/stats/").content, "html.parser")
    assert ("starts at 1200" in page.select_one("#rating").text, page.select(".trend")) == (True, [])


def test_the_rating_is_charted_accuracy_is_not_and_the_mistake_leads_to_its_lesson(seated):
    visitor = seated("hand 0: As Ah; hand 1: 7d 8d").press("card As", "card Ah").wait()
    visitor.press("again", "resign", "resign", "again", "hint", "resign", "resign")
    twin, other_twin = next(
        (a, b) for a in LESSON_OF for b in LESSON_OF if a < b and LESSON_OF[a] == LESSON_OF[b]
    )
    lone = next(kind for kind in LESSON_OF if LESSON_OF[kind] != LESSON_OF[twin])
    figures = [(100, {}), (60, {twin: 2, lone: 3}), (90, {other_twin: 2})]
    for seat, (accuracy, mistakes) in zip(visitor.history, figures, strict=True):
        visitor.history.filter(pk=seat.pk).update(accuracy=accuracy, mistakes=mistakes)

    page = BeautifulSoup(visitor.client.get("/stats/").content, "html.parser")
    won, lost, lost_with_a_hint = heights(page, "rating")
    assert won < lost < lost_with_a_hint
    assert (page.select("#accuracy svg"), page.select_one("#accuracy b").text) == ([], "75%")
    mistake = page.select_one("#commonest-mistake")
    lesson = lesson_text(LESSON_OF[twin])
    assert ("4 из 7" in mistake.text, mistake.a.text, mistake.a["href"]) == (True, lesson.title, lesson.url)
