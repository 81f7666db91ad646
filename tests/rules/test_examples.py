"""An example is drawn only if the engine agrees with it."""

import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from game.engine.cards import parse_cards, spell
from rules.documents import EXAMPLE, render_markdown
from rules.examples import InvalidExample, play_example

ENDING = "trump: c\nhand 0: 9s 9d Qh\nhand 1: 7h Ts Kc\n\n"


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("play attack 9s Qh | x", "attack 9s Qh"),
        ("show | x\nallow attack 9s Qh | x", "the engine says mixed_ranks"),
        ("show | x\nrefuse mixed_ranks attack 9s 9d | x", "the engine says allowed"),
        ("show | x\nrefuse bout_is_full attack 9s Qh | x", "the engine says mixed_ranks"),
        ("show | x\nplay attack 9s\nallow take | x", "must be drawn"),
        ("play attack 9s, take\nexpect turn: 1", "the engine says turn: 0"),
        ("expect turn: 0; result: draw", "the engine says result: none"),
        ("expect luck: good", "no such fact"),
        ("show As | x", "not in sight"),
        ("shuffle | x", "no such command"),
        ("play attack 9x | x", "not a card"),
    ],
)
def test_a_false_example_is_refused(script, complaint):
    with pytest.raises(InvalidExample, match=complaint):
        play_example(ENDING + script)


def test_a_deal_needs_two_full_hands():
    with pytest.raises(InvalidExample, match="six cards"):
        play_example("hand 0: 6s\nhand 1: 7s\nstock: ... 8s\n\ndeal | x")


def test_dots_fill_the_stock_with_the_unnamed_cards():
    (frame,) = play_example("hand 0: 6s\nhand 1: 7s\nstock: Ah ... 8d\n\nshow | x")
    stock = frame.position.stock
    assert (len(stock), stock[0], stock[-1]) == (34, *parse_cards("Ah 8d"))
    assert not frame.position.discard


def test_a_frame_marks_the_cards_that_have_just_moved():
    frames = play_example(ENDING + "play attack 9s 9d | x\nplay beat 9s Ts | x\nplay pass, take | x")
    assert [spell(frame.marked) for frame in frames] == [["9s", "9d"], ["Ts"], ["9s", "9d", "Ts"]]


def test_a_cover_that_ends_the_bout_is_drawn_on_the_table():
    (frame,) = play_example("rules: prostoy\n" + ENDING + "play attack 9s, beat 9s Ts | x")
    assert frame.position.table == (parse_cards("9s Ts"),)


@pytest.mark.parametrize(
    ("language", "description"),
    [
        (
            "ru",
            "Козыри — трефы. В колоде 32 карты; открытый козырь — туз треф. У вас: карт нет. "
            "У соперника: дама червей. На столе: шестёрка пик, сверху семёрка пик; шестёрка бубен.",
        ),
        (
            "en",
            "Trumps are clubs. In the stock: 32 cards; turned up: ace of clubs. You hold: no cards. "
            "Your opponent holds: queen of hearts. "
            "On the table: six of spades with seven of spades on top; six of diamonds.",
        ),
    ],
)
def test_the_picture_and_its_text_alternative_show_the_same_cards(language, description):
    source = (
        "```example Title\nhand 0: 6s 6d\nhand 1: 7s Qh\nstock: ... Ac\n\n"
        "play attack 6s 6d, beat 6s 7s | <b> & so on\n```"
    )
    with translation.override(language):
        soup = BeautifulSoup(render_markdown(source).html, "html.parser")
    picture = soup.select_one(".felt[role=img]")
    assert picture["aria-label"] == description
    assert [card["data-card"] for card in picture.select("[data-card]")] == ["Qh", "Ac", "6s", "7s", "6d"]
    assert soup.select_one(".told p").text == "<b> & so on"


def test_a_shown_trump_is_labelled_in_its_hand_until_the_next_move():
    source = (
        "```example Title\nrules: proezdnoy\nhand 0: 8s 9s Kd\nhand 1: 8c Ah\n\n"
        "play attack 8s | x\nallow show 8c | x\nplay show 8c | x\nplay beat 8s 9s | x\n```"
    )
    with translation.override("en"):
        soup = BeautifulSoup(render_markdown(source).html, "html.parser")
    before, shown, after = soup.select(".felt")
    assert soup.select_one(".tried:has([data-card='8c'])").text.strip() == "show"
    assert shown.select_one(".held .shown:has([data-card='8c'])").text == "shown"
    assert [card["data-card"] for card in shown.select(".laid [data-card]")] == ["8s"]
    assert shown["aria-label"].endswith("Shown, and kept in hand: eight of clubs.")
    assert not before.select(".shown") + after.select(".shown")


def test_a_larger_table_is_described_seat_by_seat():
    source = (
        "```example Title\nrules: teams\nhand 0: 9d Kh\nhand 1: Qd\nhand 2: 7s\nhand 3: 6h\n\n"
        "play attack 9d, beat 9d Qd, pass, pass | x\n```"
    )
    with translation.override("en"):
        picture = BeautifulSoup(render_markdown(source).html, "html.parser").select_one(".felt")
    assert picture["aria-label"] == (
        "Trumps are clubs. You hold: king of hearts. Varya, out: no cards. "
        "Kuzma, your partner, defending: seven of spades. Glasha, leading: six of hearts."
    )
    assert [card["data-card"] for card in picture.select("[data-card]")] == ["7s", "6h", "Kh"]


def test_the_example_in_the_manual_is_true(settings):
    manual = (settings.PACKAGE_DIR.parent / "docs" / "content.md").read_text(encoding="utf-8")
    assert len(play_example(EXAMPLE.search(manual)["text"])) == 2
