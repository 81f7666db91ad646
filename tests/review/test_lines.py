"""Where a review opens, the lines that it plays, and what it says could be known."""

import pytest
from django.utils import translation

from game.coach.decisions import Decision, Verdict
from game.engine.cards import spell
from game.engine.seat_view import view_of
from game.engine.variants import Rules
from game.review.wording import cost_sentence
from tests.review.helpers import (
    COVERS_INSTEAD,
    GIVES_A_RANK,
    SAFE_COVER,
    SHOW_WINS,
    address,
    analysed,
    cards,
    ending,
    game_with_a_show,
    player_of,
    short_game,
    soup,
    words,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def slipped(client, deal_position):
    """Opens a page of the review of a game with one blunder."""
    deal_position(SAFE_COVER)
    record = ending(*GIVES_A_RANK)
    analysed(player_of(record, client=client), record)
    return lambda query="": soup(client.get("/en" + address(record, query=query.partition("#")[0])))


def test_it_opens_on_the_costliest_move_unless_another_is_asked_for(slipped):
    queries = ("", "?analyse", "?at=0")
    assert [slipped(query).select_one("#board")["data-at"] for query in queries] == ["3", "3", "0"]
    assert words(slipped(), "#summary") == "Accuracy: 50%, 1 mistake."


def test_a_mistake_asks_first_and_keeps_its_answer_folded(slipped):
    page = slipped()
    assert (
        words(page, "#comment .cost")
        == "There was a win to be had, and this move only draws. Can you find a better move?"
    )
    assert not page.select(".card.advised, #answer[open]")
    assert words(page, "#answer .why").startswith(
        "Better A on 10. If you cover with K rather than A, the opponent can throw in K."
    )
    assert page.select_one("#answer .why a")["href"] == "/en/rules/lessons/#safe-cover"


@pytest.mark.parametrize(
    ("line", "moves", "result"),
    [
        ("best", "You: A on 10 The opponent: done You: K The opponent: take", "You win."),
        ("played", "You: K on 10 The opponent: K You: A on K The opponent: done", "A draw!"),
    ],
)
def test_a_proven_line_is_stepped_through_to_the_end_without_a_script(slipped, line, moves, result):
    page = slipped(f"?at=3&line={line}")
    assert words(page, "#line a") == moves
    for _ in range(3):
        assert not page.select("[data-ended]")
        page = slipped(page.select_one("#step-on")["href"])
    assert words(page, "#line[data-ended] p") == f"{result} Proven to the last card."
    assert not cards(page, "#hand")
    assert cards(slipped(page.select_one("#leave-line")["href"]), "#hand") == {"Kc", "Ac"}


@pytest.mark.parametrize(
    ("query", "step"),
    [("at=3&line=best&step=99", 4), ("at=3&line=best&step=x", 1), ("at=3&line=x", 0), ("at=2&line=best", 0)],
)
def test_a_line_that_is_not_there_falls_back_to_the_nearest(slipped, query, step):
    marked = ["aria-current" in link.attrs for link in slipped(f"?{query}").select("#line a")]
    assert (marked.index(True) + 1 if marked else 0) == step


@pytest.mark.parametrize("rules", [Rules(), Rules(seats=4, teams=True)], ids=str)
def test_an_estimated_line_is_played_with_the_real_cards_and_claims_no_proof(client, monkeypatch, rules):
    def judge(view, played):
        other = next(move for move in view.legal if move != played)
        return Decision(played, other, {other: 0.6, played: 0.5}, False, Verdict.MISTAKE)

    monkeypatch.setattr("game.coach.timeline.judge", judge)
    record = short_game(1, rules=rules)
    start = record.positions[0]
    analysed(client, record, f"?seat={start.turn}")
    page = soup(client.get("/en" + address(record, query=f"?seat={start.turn}&line=best")))
    better = judge(view_of(start, start.turn), record.moves[0]).best
    assert cards(page, "#table") == set(spell(better.laid))
    assert cards(page, "#hand") == set(spell(start.hands[start.turn] - set(better.laid)))
    assert words(page, "#line p") == "This is how play might have gone with these very cards."


@pytest.mark.parametrize("rules", [Rules(), Rules(seats=3)], ids=str)
def test_the_discard_and_the_known_cards_are_listed_and_no_unseen_card_is_placed(client, rules):
    record = short_game(30, rules=rules)
    position = record.replay()
    page = soup(client.get("/en" + address(record, query="?at=30")))
    discard, *hands, unseen = [len(row.select(".chip")) for row in page.select("#memory dd")]
    assert discard == len(position.discard) > 0
    assert hands == [len(hand & position.seen) for hand in position.hands[1:]]
    assert unseen == len(position.stock) - 1 + sum(len(hand - position.seen) for hand in position.hands[1:])


@pytest.mark.parametrize(("hand", "signs"), [("Ks 7d", "! ! 1"), ("Ks Kh", "✓ ✓ 0")])
def test_only_a_move_that_stands_alone_gets_an_exclamation_mark(client, deal_position, hand, signs):
    deal_position(f"hand 0: {hand}; hand 1: 9d")
    record = ending("attack Ks")
    analysed(client, record)
    page = soup(client.get(address(record, query="?at=0")))
    assert (
        " ".join(words(page, part) for part in ("#comment .sign", "#moves .sign", ".tally .best dd")) == signs
    )


def test_a_fault_with_no_reason_says_so_and_tells_the_line(client, deal_position, monkeypatch):
    monkeypatch.setattr("game.coach.decisions.why", lambda *lines, **options: None)
    deal_position(SAFE_COVER)
    record = ending(*GIVES_A_RANK)
    analysed(player_of(record, client=client), record)
    page = soup(client.get("/en" + address(record)))
    assert "There is no short reason" in words(page, "#answer .why")
    assert words(page, "#answer #unexplained").startswith("Play might go on like this: You cover: A on 10.")


def test_a_line_that_begins_with_a_show_keeps_the_trump_in_the_hand(client, deal_position):
    deal_position(SHOW_WINS)
    record = ending(*COVERS_INSTEAD)
    analysed(player_of(record, client=client), record)
    page = soup(client.get("/en" + address(record, query="?at=1&line=best")))
    assert words(page, "#line a").startswith("You: show 8 The opponent: take")
    assert (cards(page, "#hand"), cards(page, "#table")) == ({"8c", "6h"}, {"8s"})


def test_a_show_at_a_table_is_listed_marked_and_then_known(client):
    record = game_with_a_show(Rules(seats=4, transfer=True, show_trump=True))
    (seat, (_, (trump,))), at = record.replay().history[-1], len(record.moves) - 1
    before, later = (
        soup(client.get("/en" + address(record, query=f"?at={moves}&seat={(seat + 1) % 4}")))
        for moves in (at, at + 1)
    )
    assert "show" in words(before, f'#moves a[data-at="{at}"]')
    assert [card["data-card"] for card in before.select("#hands .played")] == [str(trump)]
    assert str(trump) in cards(later, f'[data-hand="{seat}"]') - cards(later, "#table")


@pytest.mark.parametrize(
    ("best", "played", "proven", "words"),
    [
        (1, 0, True, "Можно было выиграть, а этот ход проигрывает."),
        (0.5, 0, True, "Можно было свести вничью, а этот ход проигрывает."),
        (0.6, 0.3, False, "Шансы упали с ≈60% до ≈30%."),
    ],
)
def test_a_mistakes_cost_is_told_in_a_players_words(best, played, proven, words):
    with translation.override("ru"):
        assert cost_sentence(best, played, proven) == words
