"""The lessons, played through the buttons that the board offers."""

import re

import pytest
from django.utils import translation

from game.ai import Level
from game.engine.bout import cards_on
from game.progress.models import Game, Tally
from game.tutorial.lessons import FIRST_GAME, LEARNER, LESSONS
from game.visitors import models
from tests.client import Visitor

pytestmark = pytest.mark.django_db
PATHS = {"first": "/learn/", "transfers": "/learn/transfers/", "table": "/learn/table/"}
LAST = len(FIRST_GAME.steps) - 1


class Learner(Visitor):
    def __init__(self, path="/learn/", **options):
        super().__init__(path, **options)

    @property
    def step(self):
        return int(self.page.select_one("[name=step]")["value"])

    def open(self, query):
        return self._see(self.client.get(f"{self.path}?{query}"))

    def go_on(self):
        wanted = ("transfer", "card", "take", "pass", "continue")
        return self.press(next(do for action in wanted for do in self.offered if do.startswith(action)))

    def play_to(self, step):
        while self.step < step:
            self.go_on()
        return self


def script_move(text):
    return next(at for at, step in enumerate(FIRST_GAME.steps) if step.script.startswith(text))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
@pytest.mark.parametrize(("htmx", "prefix", "confirm"), [(True, "", False), (False, "/en", True)])
def test_a_lesson_ends_in_a_win_that_counts_nowhere(lesson, htmx, prefix, confirm):
    learner = Learner(prefix + PATHS[lesson.name], htmx=htmx)
    if confirm:
        learner.choose(confirm="on")
    for _ in range(2 * len(lesson.steps)):
        position = lesson.positions[learner.step]
        assert not learner.page.select(".automatic, #notice")
        assert "[" not in learner.text("#remarks")
        assert all(card["data-why"] for card in learner.page.select('[data-action="why"]'))
        if learner.state == "over":
            break
        in_sight = {*position.hands[LEARNER], *cards_on(position.table), position.trump}
        assert set(learner.cards("#board")) <= set(map(str, in_sight))
        learner.press("confirm") if "confirm" in learner.offered and confirm else learner.go_on()
    assert learner.step == len(lesson.steps) - 1
    assert position.outcome.score(LEARNER) == 1
    assert (Game.objects.count(), Tally.objects.count(), learner.row.saved_games.count()) == (0, 0, 0)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_both_languages_draw_the_same_cards(lesson):
    def drawn(language):
        with translation.override(language):
            return [sorted(re.findall(r"\[.*?]", str(step.text))) for step in lesson.steps]

    assert drawn("ru") == drawn("en")


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("step", "card", "reason"),
    [
        (1, "Kc", "Это король треф. Ищите красный ромбик."),
        (script_move("beat Td"), "8d", "Восьмёрка младше десятки."),
        (script_move("beat Td"), "7h", "Можно, но её прибережём. Найдите бубну постарше."),
    ],
)
def test_a_wrong_card_gets_its_reason(htmx, step, card, reason):
    learner = Learner(htmx=htmx).open(f"step={step}")
    assert learner.page.select_one(f'#hand [data-card="{card}"]')["data-why"] == reason
    assert (learner.post(f"why {card}").text("#why"), learner.step) == (reason, step)
    assert (learner.go_on().text("#why"), learner.step) == ("", step + 1)


def test_a_cover_in_place_of_the_transfer_gets_a_kind_word():
    learner = Learner(PATHS["transfers"]).open("step=3").post("card 8c 8h")
    assert (learner.step, learner.text("#why")) == (3, "Так тоже можно, но сейчас переведём.")


def test_reading_stores_nothing():
    Learner().open(f"step={LAST}")
    assert not models.Visitor.objects.exists()


def test_the_place_is_kept_and_a_repeated_press_skips_nothing():
    learner = Learner().play_to(5)
    assert learner.reload().step == 5
    assert [learner.post("continue", step="5").step for _ in range(2)] == [6, 6]
    assert learner.open("step=3").go_on().step == 4


@pytest.mark.parametrize(
    "query", ["step=x", "step=-1", "step=99", "step=3&laid=Ac", "step=3&armed=resign", "step=6&raised=zz"]
)
def test_a_damaged_address_opens_the_kept_place(query):
    learner = Learner().play_to(2).open(query)
    assert learner.step == 2
    assert learner.text("#notice")


@pytest.mark.parametrize("do", ["continue", "take", "again", "resign", "card Kh", "nonsense"])
def test_a_press_that_is_not_offered_changes_nothing(do):
    learner = Learner().open("step=6").post(do)
    assert learner.step == 6
    assert learner.text("#notice")


def play_for_real(client=None):
    learner = Learner(client=client, htmx=False).open(f"step={LAST}").press("again")
    assert learner.response.redirect_chain == [("/", 302)]
    return Visitor(client=learner.client)


def test_one_tap_deals_against_the_novice_and_a_second_deals_nothing(plain_computer):
    player = play_for_real()
    dealt = player.stored.record.deck
    assert player.stored.level is Level.NOVICE
    assert play_for_real(player.client).stored.record.deck == dealt


def test_cards_that_were_seen_are_not_dealt_again(visitor):
    player = visitor()
    dealt = player.stored.record.deck
    game = play_for_real(player.client).stored
    assert (game.level, game.record.deck) == (Level.NOVICE, dealt)


def test_a_game_in_progress_is_left_alone(seated):
    player = seated("hand 0: 6s 9d; hand 1: 7s Td").press("card 6s")
    before = player.stored
    assert Learner(client=player.client).open(f"step={LAST}").text("[value=again]") == "Вернуться к игре"
    assert play_for_real(player.client).stored == before


def test_a_finished_game_is_followed_by_the_sealed_one(visitor):
    player = visitor().wait().press("resign", "resign")
    sealed = player.stored.next_secret
    game = play_for_real(player.client).stored
    assert (game.level, game.record.secret, player.tally().games) == (Level.NOVICE, sealed, 1)


def is_offered(player):
    return bool(player.reload().page.select('#learn-offer a[href="/learn/"]'))


def test_the_offer_stays_until_the_tutorial_is_finished():
    player = Visitor()
    assert is_offered(player)
    learner = Learner(client=player.client).play_to(LAST - 1)
    assert is_offered(player)
    learner.play_to(LAST).open("step=0").go_on()
    assert not is_offered(player)


def test_the_offer_stays_until_a_game_is_finished(visitor):
    player = visitor().wait()
    assert is_offered(player)
    assert not is_offered(player.press("resign", "resign", "again"))
