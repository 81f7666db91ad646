"""One request for a move: its answer holds the computers' replies."""

from dataclasses import replace

import pytest

from game.ai import Level
from game.solo import computer, solo_game
from game.throttling import queues

COVERED = "hand 0: 7s Ah 9h; hand 1: 8s Kh Qd"


@pytest.fixture
def page(seated):
    """A visitor who asks for all the boards, as the page's script does."""

    def sit(position, level=None, **how):
        visitor = seated(position, **how)
        visitor.headers |= {"Durak-Boards": "all"} if visitor.headers else {}
        if level:
            visitor.row.update(level=level)
            visitor.slot.save(replace(visitor.stored, level=level))
        return visitor.reload()

    return sit


def tables(visitor):
    return [[card["data-card"] for card in board.select("#table [data-card]")] for board in visitor.boards]


def test_the_answer_has_a_board_for_each_step_and_a_reload_shows_the_last(page):
    visitor = page(COVERED).press("card 7s")
    assert tables(visitor) == [["7s"], ["7s", "8s"], [], ["Qd"]]
    last = visitor.page.select_one("[name=position]")["value"]
    assert (tables(visitor.reload()), str(visitor.stored.step)) == ([["Qd"]], last)


def cloth(board):
    return str(board.select(".felt > :not(.bar)"))


def test_they_are_the_boards_that_a_plain_script_gets_one_by_one(page):
    visitor = page(COVERED)
    row, start = visitor.row.saved_games.values("state").get(), visitor.page
    together = [cloth(board) for board in visitor.press("card 7s").boards]
    visitor.row.saved_games.update(**row)
    visitor.page, visitor.headers = start, {"HX-Request": "true"}
    for press, felt in zip(["card 7s", "continue", "continue", "continue"], together, strict=True):
        assert [cloth(board) for board in visitor.press(press).boards] == [felt]


def test_a_repeat_plays_nothing(page):
    visitor = page(COVERED)
    position = visitor.stored.step
    moves = visitor.press("card 7s").moves
    assert (visitor.post("card 7s", position=position).moves, len(visitor.boards)) == (moves, 1)
    assert "ушла вперёд" in visitor.text("#notice")


def test_the_score_changes_only_on_the_last_board(page):
    visitor = page("hand 0: 7s 9h; hand 1: 8s").press("card 7s")
    scores = [score.get_text() for board in visitor.boards for score in board.select("#score [aria-hidden]")]
    assert (visitor.state, len(visitor.boards), scores) == ("over", 3, ["0 : 1"])


def test_the_usual_rules_are_offered_once_the_table_has_cleared(page):
    visitor = page("hand 0: Ah 9h 6s; hand 1: 8s Kh").press("card Ah")
    assert [bool(board.select(".usual")) for board in visitor.boards] == [False, False, True]


def test_steps_past_the_limit_are_left_for_continue(page, monkeypatch):
    monkeypatch.setattr(computer, "MOST_STEPS", 1)
    visitor = page(COVERED).press("card 7s")
    assert tables(visitor) == [["7s"], ["7s", "8s"]]
    assert tables(visitor.press("continue")) == [[], ["Qd"]]


@pytest.mark.parametrize("htmx", [True, False])
def test_a_busy_queue_loses_no_move(page, monkeypatch, htmx):
    visitor = page(COVERED, Level.MASTER, htmx=htmx)
    with monkeypatch.context() as busy:
        busy.setattr(queues.MASTER_MOVES, "places", 0)
        assert (visitor.press("card 7s").state, visitor.moves) == ("computer", ["attack 7s"])
    assert visitor.wait().cards("#table") == ["Qd"]


def test_the_move_is_stored_before_the_master_thinks_and_another_tab_may_go_on(page, monkeypatch):
    visitor, choose, stored = page(COVERED, Level.MASTER), solo_game.choose, []

    def overtaken(*view):
        if not stored:
            stored.append(visitor.moves)
            visitor.slot.save(visitor.stored.given_up())
        return choose(*view)

    monkeypatch.setattr(solo_game, "choose", overtaken)
    monkeypatch.setattr("game.solo.views.MASTER_SECONDS", 60)
    visitor.press("card 7s")
    assert (stored, visitor.state, visitor.text("#notice")) == ([["attack 7s"]], "over", "")


def test_the_master_does_not_hold_up_a_take(page):
    visitor = page("hand 0: 6h 7h; hand 1: Ks Kh Qd; table: 9s; attacker: 1", Level.MASTER)
    assert (visitor.press("take").state, visitor.moves) == ("computer", ["take"])
