"""The replay and the review of games at larger tables."""

import json
from dataclasses import replace
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.test import Client

from game.ai.analysis import Assessment
from game.coach.timeline import is_decision, moments_after, trumps_received
from game.engine.cards import spell
from game.engine.link import record_of
from game.engine.moves import PASS
from game.engine.record import record_from_json
from game.engine.seating import is_out
from game.engine.variants import Rules
from game.review.wording import deal_name, outcome
from tests.client import Visitor
from tests.games import random_game, random_tables
from tests.review.helpers import (
    address,
    analysed,
    cards,
    ending,
    game_with_a_show,
    player_of,
    short_game,
    soup,
    text_of,
    words,
)

pytestmark = pytest.mark.django_db
THREE, TEAMS, SIX = (
    Rules(seats=3, deck=24),
    Rules(seats=4, teams=True),
    Rules(seats=6, deck=52, transfer=True),
)
CUSTOMS = Rules(seats=4, deck=24, transfer=True, show_trump=True, no_first_transfer=True, spades_only=True)


@pytest.fixture
def plain_judge(monkeypatch):
    """A judge that can be foreseen: the first legal move is the best, and the others are mistakes."""

    def weigh(view, *include):
        scores = {move: 0.7 if move == view.legal[0] else 0.6 for move in view.legal}
        return Assessment(scores, dict.fromkeys(scores, 0.0), view.legal[0], False, frozenset(view.legal[:1]))

    monkeypatch.setattr("game.ai.analysis.weigh", weigh)
    monkeypatch.setattr("game.ai.analysis.chances", lambda view: 1 / (1 + len(view.hand)))
    monkeypatch.setattr("game.review.analysis.SLICE", 40)


def choices(record, seat):
    return [at for at, position in enumerate(record.positions[:-1]) if is_decision(position, seat)]


def review(tmp_path, record, *options):
    (file := tmp_path / "game.json").write_text(text_of(record), encoding="utf-8")
    call_command("review", str(file), *options, stdout=(output := StringIO()))
    return output.getvalue()


@pytest.mark.parametrize(("rules", "seat"), [(THREE, 0), (TEAMS, 3), (SIX, 4)])
def test_each_position_shows_every_real_hand_or_only_the_seat_s_own(client, rules, seat):
    record = random_game(1, rules)
    for at in range(0, len(record.moves), 41):
        hands = {number: set(spell(hand)) for number, hand in enumerate(record.positions[at].hands)}
        page = soup(client.get(address(record, "position/", f"?at={at}&seat={seat}")))
        assert cards(page, "#hand") == hands.pop(seat)
        assert {number: cards(page, f'[data-hand="{number}"]') for number in hands} == hands
        counts = {int(one["data-seat"]): int(one["data-count"]) for one in page.select("[data-seat]")}
        assert counts == {number: len(hand) for number, hand in hands.items()}
        assert not cards(soup(client.get(address(record, "position/", f"?at={at}&cards=hidden"))), "#hands")


def test_the_log_names_who_played_each_card_and_who_went_out(client):
    record = random_game(1, SIX)
    page = soup(player_of(record, 2, client=client).get(address(record)))
    listed = {int(entry["data-at"]): words(entry, ".who") for entry in page.select("#moves a")}
    names = ["Игрок 1", "Игрок 2", "Вы", "Игрок 4", "Игрок 5", "Игрок 6"]
    for at, (seat, move) in enumerate(record.replay().history):
        assert move == PASS or listed[at] == f"{names[seat]}:"
    assert set(choices(record, 2)) <= set(listed) < set(range(len(record.moves)))
    assert words(page, "#moves").count("«бито»") == sum(not bout.taken for bout in record.replay().bouts)
    gone = [names[seat] for together in record.replay().out for seat in together]
    assert [line.text.split(" вы")[0] for line in page.select("#moves .gone")] == gone
    assert [link["href"] for link in page.select("#seats a")][:2] == ["?seat=0", "?seat=1"]
    assert words(page, "#seats [aria-current]") == "Вы"


def test_whoever_played_the_game_meets_the_same_company(client, plain_computer):
    over = Visitor("/table/", client).create(seats=3, level="expert").wait().press("resign", "resign")
    link = over.page.select_one('[data-action="review"]')["href"]
    assert words(soup(client.get(link)), "#hands dt") == "Глаша Фёдор"
    assert words(soup(Client().get(link)), "#hands dt") == "Игрок 2 Игрок 3"


@pytest.mark.parametrize(
    ("hands", "resigned", "own", "other"),
    [
        ("hand 0: 7s; hand 1: 8s Ah; hand 2: -", None, "Б в дураках.", "Б в дураках."),
        ("hand 0: 7s Ah; hand 1: 8s; hand 2: -", None, "Вы остались в дураках", "А в дураках."),
        ("hand 0: 7s; hand 1: 8s; hand 2: -", None, "Ничья!", "Ничья!"),
        ("hand 0: 7s Ah; hand 1: 8s Kh; hand 2: -", None, "Партия не доиграна.", "Партия не доиграна."),
        ("hand 0: 7s Ah; hand 1: 8s Kh; hand 2: -", 0, "Вы сдались.", "А сдаётся."),
        (
            "rules: teams; hand 0: 7s; hand 1: 8s Ah; hand 2: -; hand 3: -",
            None,
            "Ваша команда победила!",
            "Проиграли Б и Г.",
        ),
        (
            "rules: teams; hand 0: 7s Ah; hand 1: 8s Kh; hand 2: -; hand 3: -",
            0,
            "Вы сдались. Ваша команда в дураках.",
            "А сдаётся. Проиграли А и В.",
        ),
    ],
)
def test_the_result_is_told_to_a_player_and_to_a_stranger(deal_position, hands, resigned, own, other):
    rules = deal_position(hands).rules
    record = replace(ending("attack 7s", "beat 7s 8s", "pass"), rules=rules, resigned=resigned)
    assert outcome(record, [None, *"БВГ"][: rules.seats]).startswith(own)
    assert outcome(record, [*"АБВГ"][: rules.seats]) == other


@pytest.mark.parametrize(("rules", "seat"), [(THREE, 2), (TEAMS, 1), (Rules(deck=52), 0)])
def test_each_choice_of_the_seat_gets_a_verdict(client, plain_judge, tmp_path, rules, seat):
    record = random_game(2, rules)
    expected = {
        at: "best" if record.moves[at] == record.positions[at].legal()[0] else "mistake"
        for at in choices(record, seat)
    }
    page = analysed(client, record, f"?seat={seat}")[-1]
    assert {int(one["data-at"]): one["class"][1] for one in page.select("#moves a:has(.sign)")} == expected
    assert len(page.select("#turning-points li")) == 3
    heights = [int(point.split(",")[1]) for point in page.select_one("#chart .line")["points"].split()]
    losers = record.replay().losers
    assert (len(heights), heights[-1]) == (len(record.positions), 1000 * (seat in losers) if losers else 500)
    assert page.select_one("#chart .even")["d"] == f"M0 {333 if rules == THREE else 500}h1000"
    mistake = page.select_one("#turning-points a")["data-at"]
    position = soup(client.get(address(record, "position/", f"?at={mistake}&seat={seat}")))
    assert words(position, "#comment .verdict") == "? Ошибка"

    decisions = json.loads(review(tmp_path, record, "--json", "--seat", str(seat)))["decisions"]
    assert {decision["move"]: decision["verdict"] for decision in decisions} == expected
    told = review(tmp_path, record, "--seat", str(seat), "--language", "en").split("Your decisions")[1]
    assert told.count("Mistake") == list(expected.values()).count("mistake")


def test_the_work_can_stop_anywhere_and_an_empty_stock_proves_nothing(plain_judge):
    record = random_game(2, TEAMS)
    whole = list(moments_after((), record, 0))
    assert [moment.proven for moment in whole] == [False] * len(record.moves) + [True]
    for stop in range(1, 30):
        assert next(moments_after(whole[:stop], record, 0)) == whole[stop]


def test_the_real_judge_reviews_a_table(tmp_path):
    record = replace(game := random_game(1, THREE), moves=game.moves[:14])
    decisions = json.loads(review(tmp_path, record, "--json", "--seat", "1"))["decisions"]
    assert [decision["move"] for decision in decisions] == choices(record, 1) != []
    assert all(0 < score < 1 for decision in decisions for score in decision["scores"].values())


def test_a_seat_that_the_table_lacks(client, tmp_path, capsys):
    record = short_game(4, rules=THREE)
    assert soup(client.get(address(record, query="?seat=3"))).select_one("#board")["data-you"] == "0"
    with pytest.raises(SystemExit, match="1"):
        review(tmp_path, record, "--seat", "3", "--language", "en")
    assert "it has no seat 3: its seats are 0 to 2" in capsys.readouterr().err


def test_a_deal_is_good_or_poor_against_what_the_table_leads_one_to_expect():
    names = [deal_name(0.75, rules) for rules in (Rules(), TEAMS, Rules(seats=4), SIX)]
    assert names == [deal_name(chances, Rules()) for chances in (0.75, 0.75, 0.5, 0.375)]
    assert len(set(names)) == 3


@pytest.mark.parametrize("rules", random_tables(6), ids=repr)
def test_trumps_are_counted_as_they_reach_each_hand(rules):
    record = random_game(0, rules)
    trumps = {card for card in record.deck if card.suit == record.deck[-1].suit}
    steps = list(zip(record.positions, record.positions[1:], strict=False))
    assert trumps_received(record) == (
        [len(trumps & record.hand_dealt(seat)) for seat in range(rules.seats)],
        [
            sum(len(trumps.intersection(before.stock, later.hands[seat])) for before, later in steps)
            for seat in range(rules.seats)
        ],
    )


def test_a_record_is_downloaded_and_uploaded(client):
    record = random_game(1, TEAMS)
    downloaded = client.get(address(record, "record/"))
    assert record_from_json(downloaded.json()) == record
    assert client.post("/review/", {"text": downloaded.text}).url == address(record)
    shown = game_with_a_show()
    assert client.post("/review/", {"text": text_of(shown)}).url == address(shown)
    both = soup(client.post("/en/review/", {"text": f"{downloaded.text}\n{text_of(random_game(1, SIX))}"}))
    assert (
        words(both, ".game-list b") == "1. Throw-in Durak, 2 against 2 2. Transfer Durak, 6 players, 52 cards"
    )


@pytest.mark.parametrize(("rules", "seat"), [(THREE, 2), (replace(TEAMS, deck=24), 1), (CUSTOMS, 1)])
def test_a_game_is_played_on_from_a_move_in_any_seat(client, plain_computer, rules, seat):
    record = random_game(1, rules)
    at = choices(record, seat)[1]
    client.get(address(record))
    assert client.post(address(record, "replay/"), {"at": at, "seat": seat}).url == "/practice/"
    replaying = Visitor("/practice/", client)
    assert set(replaying.cards("#hand")) == set(spell(record.positions[at].hands[seat]))
    over = replaying.finish(Random(0))
    played = record_of(over.page.select_one('[data-action="review"]')["href"].split("/")[2])
    assert played.positions[at].hands[0] == record.positions[at].hands[seat]
    assert (0 in played.replay().losers) == (seat in over.stored.position.losers)


def test_a_seat_that_is_out_is_offered_the_deal_again(client):
    record = random_game(1, SIX)
    seat = record.replay().out[0][0]
    at = next(at for at, position in enumerate(record.positions) if is_out(position.out, seat))
    for moves, offered in ((at - 1, at - 1), (at, 0)):
        page = soup(client.get(address(record, "position/", f"?at={moves}&seat={seat}")))
        assert page.select_one("#replay-here")["value"] == str(offered)
    assert client.post(address(record, "replay/"), {"at": at, "seat": seat}).url.startswith(address(record))


@pytest.mark.parametrize(("seat", "names"), [(0, "Глаша Фёдор Тихон"), (2, "Тихон Варя Глаша")])
def test_practice_keeps_the_opponents_in_their_seats(client, plain_computer, seat, names):
    over = Visitor("/table/", client).create(seats=4, level="expert").wait().press("resign", "resign")
    over.row.update(level="novice")
    client.post(address(over.stored.record, "replay/"), {"at": 0, "seat": seat})
    practice = Visitor("/practice/", client)
    assert practice.text(".seat b") == names
    # And again, from the practice game's own review, where its seats are turned.
    review = practice.wait().press("resign", "resign").page.select_one('[data-action="review"]')["href"]
    client.post(f"{review}replay/", {"at": 0, "seat": 0})
    assert practice.reload().text(".seat b") == names


def test_practice_from_a_table_of_two_leads_back_to_the_table(client, plain_computer):
    over = Visitor("/table/", client).create(seats=2).wait().press("resign", "resign")
    client.post(address(over.stored.record, "replay/"), {"at": 0})
    assert Visitor("/practice/", client).page.select_one("a.leave")["href"] == "/table/"
