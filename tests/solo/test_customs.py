"""Showing a trump, the first bout without transfers and spades on spades, as the board offers them."""

import pytest

from game.board.advice import Evaluation, advice_for
from game.board.reasons import reason_sentence
from game.board.wording import card_name
from game.coach.kinds import Kind, Why
from game.engine.moves import parse_move
from game.engine.notation import parse_position
from game.engine.seat_view import view_of

LED = "table: 8s; attacker: 1"
THREE_USES = f"rules: proezdnoy; hand 0: 8c Ah Ad; hand 1: 8h 9s Kd Qd; {LED}"


def spots(visitor):
    return {button["value"]: button["class"][1] for button in visitor.page.select(".buttons button")}


@pytest.fixture
def defending(seated):
    """The position's own rules are played, whichever board holds it."""
    return lambda text, **options: seated(text, "/perevodnoy/", **options)


@pytest.mark.parametrize("htmx", [True, False])
def test_case_37_a_shown_trump_stays_in_the_hand_and_the_leader_defends(defending, htmx):
    visitor = defending(f"rules: proezdnoy; hand 0: 8c Ah; hand 1: 9s Kd; {LED}", htmx=htmx).press("card 8c")
    assert (visitor.moves, visitor.text('[data-action="show"]')) == ([], "Показать")
    visitor.press("show").wait()
    assert (visitor.moves[:2], "8c" in visitor.cards("#hand")) == (["show 8c", "beat 8s 9s"], True)
    assert 'aria-label="восьмёрку треф"' in visitor.client.get("/game/perevodnoy/log/").text


def test_case_38_a_trump_is_shown_once_and_the_board_says_so(defending, monkeypatch):
    monkeypatch.setattr("game.solo.solo_game.choose", lambda *_: parse_move("transfer 8h"))
    visitor = defending(THREE_USES).press("card 8c", "show", "continue")
    assert visitor.text("#remarks").endswith("Козырь показывают один раз за кон.")
    assert "show" not in visitor.press("card 8c").offered
    assert visitor.post("show").text("#notice")
    assert visitor.press("target 8s").moves == ["show 8c", "transfer 8h", "beat 8s 8c"]


@pytest.mark.parametrize(
    ("rules", "leader", "offered"),
    [
        ("proezdnoy", "9s Kd", {"target 8s": "at-first", "transfer": "at-second", "show": "at-last"}),
        ("proezdnoy", "Kd", {"target 8s": "at-first", "show": "at-second", "take": "at-last"}),  # case 39
        ("proezdnoy, spades_only", "9s Kd", {"transfer": "at-second", "show": "at-first", "take": "at-last"}),
        ("proezdnoy, spades_only", "Kd", {"show": "at-middle", "take": "at-last"}),
    ],
)
def test_a_trump_that_may_be_shown_is_raised_and_offers_each_of_its_uses(defending, rules, leader, offered):
    visitor = defending(f"rules: {rules}; hand 0: 8c Ah; hand 1: {leader}; {LED}").press("card 8c")
    assert (visitor.moves, spots(visitor)) == ([], {"undo": "at-corner"} | offered)
    assert "take" in visitor.press("undo").offered


def test_case_39_against_a_last_card_nothing_is_shown(defending):
    visitor = defending(f"rules: proezdnoy; hand 0: 8c Ah; hand 1: ; {LED}")
    assert not visitor.page.select("[data-drop], [data-shows]")
    assert visitor.post("show 8c").moves == []


def test_case_40_the_first_bout_has_no_transfer_and_the_next_has(defending):
    hands = "hand 0: 7h 8h; hand 1: 7s 8s Kd Qd; attacker: 1"
    visitor = defending(f"rules: proezdnoy, no_first_transfer; {hands}").wait()
    assert visitor.page.select_one('[data-card="7h"]')["data-why"] == "Первый кон не переводят."
    assert visitor.text("#remarks").endswith("Первый кон не переводят.")
    assert visitor.press("take").wait().press("card 8h").moves[2:] == ["attack 8s", "transfer 8h"]


@pytest.mark.parametrize(
    ("hand", "led", "playable"), [("Ac 7s", "6s", ["7s"]), ("As 7d", "6h", [])], ids=["a spade", "a heart"]
)
def test_case_41_only_a_spade_covers_a_spade(defending, hand, led, playable):
    visitor = defending(f"rules: piki; hand 0: {hand}; hand 1: Kh; table: {led}; attacker: 1")
    assert visitor.cards("#hand", '[data-action="card"]') == playable
    if playable:
        assert visitor.post("why Ac").text("#why") == "Пику бьют только старшей пикой."


def test_with_two_taps_for_a_move_a_dropped_trump_is_only_raised(defending):
    visitor = defending(THREE_USES).choose(confirm="on").post("show 8c")
    assert (visitor.moves, visitor.cards("#hand", ".raised")) == ([], ["8c"])
    assert visitor.press("show").moves == ["show 8c"]


def test_a_show_is_the_visitors_first_move_and_is_made_once(defending):
    visitor = defending(THREE_USES)
    step = visitor.stored.step
    visitor.post("show 8c").post("show 8c", position=step)
    assert (visitor.moves, visitor.stored.untouched) == (["show 8c"], False)


@pytest.mark.parametrize("known", [False, True])
def test_the_computers_trump_is_face_up_for_its_bout_and_then_known(defending, monkeypatch, known):
    monkeypatch.setattr(
        "game.solo.solo_game.choose", lambda view, *_: max(view.legal, key=lambda m: m.verb == "show")
    )
    visitor = defending("rules: proezdnoy; hand 0: 8s 6h Kd; hand 1: 8c Ah")
    visitor.choose(**{"show_known": "on"} if known else {}).press("card 8s", "continue")
    assert (visitor.cards("#opponent"), visitor.cards("#table")) == (["8c"], ["8s"])
    assert visitor.text("#latest") == "Кузьма показывает восьмёрку треф и переводит."
    assert visitor.text("#status") == "Вам перевели, а отбиться нечем."
    assert visitor.press("take").cards("#opponent") == ["8c"] * known


def test_a_hint_words_the_show_and_marks_its_card_and_button(defending):
    show, cover = parse_move("show 8c"), parse_move("beat 8s 8c")
    view, why = view_of(parse_position(THREE_USES), 0), Why(Kind.SPENDS_A_TRUMP)
    advice = advice_for(view, Evaluation({show: 0.6, cover: 0.4}, exact=False), card_name)
    assert advice.action == "Переведите, показав восьмёрку треф."
    assert "а не показать восьмёрку треф" in reason_sentence(why, show, cover, view, card_name)

    visitor = defending(THREE_USES)
    visitor.slot.save(visitor.stored.advised(show))
    assert visitor.reload().cards("#hand", ".advised") == ["8c"]
    assert visitor.press("card 8c").text(".button.advised") == "Показать"
