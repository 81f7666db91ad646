"""Solving a puzzle on the board, with htmx and without."""

from datetime import date

import pytest

from game.board.lessons import lesson_text
from game.engine.moves import Verb
from game.puzzles.collection import Grade, daily_puzzle, puzzles, puzzles_of, themes
from game.puzzles.progress import Progress, puzzle_of_the_day
from game.puzzles.solutions import perfect_move
from game.puzzles.solving import PuzzleAttempt
from tests.client import Visitor
from tests.review.helpers import soup, words

pytestmark = pytest.mark.django_db
EASY = next(one for one in puzzles_of("podkidnoy", Grade.EASY) if one.wins and not one.lead_in)


class Solver(Visitor):
    def __init__(self, puzzle, **options):
        self.puzzle = puzzle
        super().__init__(f"/puzzles/{puzzle.number}/", **options)

    @property
    def position(self):
        fields = {field["name"]: field["value"] for field in self.page.select("#board input[type=hidden]")}
        return PuzzleAttempt.begin(self.puzzle).resumed(fields).game.position

    @property
    def standing(self):
        return self.page.select_one("#board")["data-puzzle"]

    @property
    def mark(self):
        link = soup(self.client.get("/puzzles/")).select_one(f'details a[href="{self.path}"]')
        return " ".join(link.get("class", []))

    @property
    def address(self):
        """Where a browser would be: after the redirect of a plain form, or as puzzle.js sets it."""
        if self.headers:
            return self.page.select_one("#board form")["action"]
        return self.response.wsgi_request.get_full_path()

    def reopen(self, address):
        return self._see(self.client.get(address))

    def make(self, move):
        before = self.position
        for do in [f"card {card}" for card in move.laid] or [move.verb]:
            self.press(do)
            if move.verb is Verb.TRANSFER and "transfer" in self.offered:
                self.press("transfer")
        if self.position == before:
            self.press(f"target {move.cards[0]}" if move.verb is Verb.BEAT else "confirm")
        return self.wait()

    def play_out(self):
        while self.state != "over":
            self.make(perfect_move(self.position))
        return self


def wrong_move(puzzle):
    return next(move for move in puzzle.position.legal() if move != puzzle.solution)


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize("variant", ["podkidnoy", "perevodnoy"])
@pytest.mark.parametrize("wins", [True, False])
def test_a_puzzle_is_solved_only_when_it_is_played_out(variant, wins, htmx):
    puzzle = next(one for one in puzzles_of(variant, Grade.MEDIUM) if one.wins == wins)
    solver = Solver(puzzle, htmx=htmx)
    assert len(solver.cards("#opponent")) == len(puzzle.position.hands[1])
    solver.make(puzzle.solution)
    assert (solver.standing, solver.text("#remarks")[:6]) == ("open", "Верно!")
    assert not solver.row.is_stored
    assert solver.play_out().standing == "solved"
    assert solver.mark == "clean"


def test_a_wrong_move_is_refuted_in_words_and_in_play_and_a_second_try_counts():
    solver = Solver(EASY).make(wrong_move(EASY))
    assert solver.standing == "failed"
    refutation = words(solver.page, "#refutation li")
    assert refutation.startswith("Вы ходите с")
    assert "Фёдор" in refutation
    assert solver.play_out().position.result != 0
    assert (solver.standing, solver.mark) == ("failed", "tried")
    assert words(solver.page, "#board .button").count("Начать заново") == 1
    assert solver.reload().play_out().mark == "solved"


def test_a_hint_gives_the_idea_and_then_the_card_and_is_remembered():
    solver = Solver(EASY)
    assert not solver.page.select("#theme")
    assert solver.press("hint").text("#remarks") == lesson_text(EASY.theme).idea
    assert not solver.page.select(".advised")
    assert solver.page.select_one("#theme a")["href"] == f"/rules/lessons/#{EASY.theme}"
    solver.press("hint")
    assert {card["data-card"] for card in solver.page.select(".advised")} == set(
        map(str, EASY.solution.cards)
    )
    assert solver.play_out().mark == "solved"


def test_with_one_card_left_a_hint_skips_the_idea():
    solver = Solver(puzzles()[3])
    while len(solver.position.hands[0]) > 1 or len(solver.position.legal()) == 1:
        solver.make(perfect_move(solver.position))
    assert solver.press("hint").text("#remarks").startswith("Верный ход")


@pytest.mark.parametrize("htmx", [True, False])
def test_a_reload_keeps_the_attempt_and_its_hint(htmx):
    solver = Solver(EASY, htmx=htmx).make(EASY.solution).press("hint")
    position, hint = solver.position, solver.text("#remarks")
    assert hint.startswith("Верный ход")
    solver.reopen(solver.address)
    assert (solver.position, solver.text("#remarks")) == (position, hint)
    assert solver.position != EASY.position
    assert solver.play_out().text("#remarks") == "Задача решена — с подсказкой."


def test_opening_a_solved_attempts_address_stores_nothing():
    stranger = Solver(EASY).reopen(Solver(EASY).play_out().address)
    assert stranger.standing == "solved"
    assert not stranger.row.is_stored


def test_a_solved_puzzle_says_so_when_it_is_reopened():
    solver = Solver(EASY)
    goal = solver.text("#remarks")
    assert solver.play_out().reload().text("#remarks") == f"Уже решена. {goal}"


@pytest.mark.parametrize(
    "query",
    [
        "moves=take",
        "advice=beat+6s+7s",
        "raised=" + str(min(EASY.position.hands[1])),
        f"moves={EASY.solution}&lingering=True",
        "slip=x",
        "idea=luck",
        "theme=",
    ],
)
def test_a_damaged_address_opens_the_puzzle_afresh(query):
    solver = Solver(EASY)
    assert solver.reopen(f"{solver.path}?{query}").text("#notice")
    assert solver.position == EASY.position


def test_hints_are_limited_and_the_puzzle_goes_on(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"hints": (0, 60)}
    solver = Solver(EASY).press("hint")
    assert solver.response.status_code == 429
    assert solver.play_out().mark == "clean"


def following(solver):
    address = solver.page.select_one('[data-action="again"]')["href"]
    return puzzles()[int(address.split("/")[2])], address


def test_three_clean_solvings_lead_on_to_a_harder_puzzle(client):
    puzzle, met = EASY, []
    for _ in range(3):
        met.append(puzzle)
        puzzle, _address = following(Solver(puzzle, client=client).play_out())
    assert [one.grade for one in (*met, puzzle)] == [Grade.EASY] * 3 + [Grade.MEDIUM]
    assert len({one.theme for one in met}) == 3
    page = soup(client.get("/puzzles/"))
    assert words(page, "#progress").startswith("Решено: 3 из")
    assert puzzles()[int(page.select_one("#suited")["href"].split("/")[2])].grade is Grade.MEDIUM


def test_a_theme_chosen_in_the_list_is_kept_from_puzzle_to_puzzle(client):
    links = [link["href"] for link in soup(client.get("/puzzles/")).select(".theme .button")]
    assert len(links) == len(themes()) >= 6
    first = puzzles()[int(links[-1].split("/")[2])]
    second, address = following(Solver(first, client=client).reopen(links[-1]).play_out())
    assert first.theme == second.theme == themes()[-1]
    assert address.endswith(f"?theme={first.theme}")


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("resign", {}),
        ("again", {}),
        ("continue", {}),
        ("dance", {}),
        ("hint", {"moves": "take"}),
        ("hint", {"moves": "pass," * 500}),
        ("confirm", {"laid": "6s 7s"}),
        ("continue", {"lingering": "True"}),
        ("hint", {"slip": "0"}),
        ("hint", {"raised": "<b>"}),
    ],
)
def test_nonsense_leaves_the_puzzle_as_it_was(do, fields):
    solver = Solver(EASY).post(do, **fields)
    assert solver.text("#notice")
    assert (solver.position, solver.standing) == (EASY.position, "open")


def test_closing_a_notice_keeps_the_attempt():
    solver = Solver(EASY, htmx=False).make(EASY.solution).post("dance")
    assert solver.reopen(solver.page.select_one("#notice a")["href"]).position.history[0][1] == EASY.solution


def test_there_is_a_puzzle_of_the_day_and_no_puzzle_past_the_last(client):
    assert client.get("/puzzles/today/").url == soup(client.get("/puzzles/")).select_one(".daily a")["href"]
    assert client.get("/puzzles/0/").status_code == client.get("/puzzles/99999/").status_code == 404


def test_after_a_wrong_move_the_first_hint_shows_a_move():
    solvers = (Solver(puzzle).make(wrong_move(puzzle)) for puzzle in puzzles_of("podkidnoy", Grade.MEDIUM))
    solver = next(one for one in solvers if "hint" in one.offered).press("hint")
    assert solver.text("#remarks").startswith("Сейчас упорнее всего")
    assert solver.page.select(".advised")


def test_the_puzzle_of_the_day_is_never_above_the_solver_unless_they_began_it():
    days = [date(2030, 1, day) for day in range(1, 20)]
    assert {puzzle_of_the_day(Progress(), day).grade for day in days} == {Grade.EASY}
    assert [puzzle_of_the_day(Progress(rung=8), day) for day in days] == list(map(daily_puzzle, days))
    day = next(day for day in days if daily_puzzle(day).grade is Grade.HARD)
    assert puzzle_of_the_day(Progress(flawed=frozenset({daily_puzzle(day).number})), day) == daily_puzzle(day)


def test_a_newcomer_can_choose_each_grade_of_a_theme(client):
    links = [link["href"] for link in soup(client.get("/puzzles/")).select_one(".theme").select(".grades a")]
    chosen = [puzzles()[int(link.split("/")[2])] for link in links]
    assert [(one.theme, one.grade) for one in chosen] == [(themes()[0], grade) for grade in Grade]


def test_an_unplayable_card_says_why_and_costs_nothing():
    puzzle, card = next(
        (puzzle, card)
        for puzzle in puzzles().values()
        for card in puzzle.position.hands[0]
        if all(card not in move.laid for move in puzzle.position.legal())
    )
    solver = Solver(puzzle, htmx=False).post(f"why {card}")
    assert solver.text("#why") == solver.page.select_one(f'#hand [data-card="{card}"]')["data-why"]
    assert (solver.standing, solver.position) == ("open", puzzle.position)
