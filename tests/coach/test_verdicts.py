"""Verdicts on moves, a game's timeline, and the `review` command."""

import json
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from game.coach.decisions import Decision, Verdict, judge, suggest, verdict_on
from game.coach.timeline import Moment, moments_after, trumps_received, turning_points
from game.engine.moves import parse_move
from game.engine.seat_view import view_of
from game.engine.variants import NAMED_GAMES, VARIANTS, Rules
from tests.ai.positions import twin_games
from tests.games import after, random_game
from tests.review.helpers import (
    ACE_FIRST,
    COVERS_INSTEAD,
    SHOW_WINS,
    ending,
    game_with_a_show,
    short_game,
    text_of,
)


@pytest.mark.parametrize(
    ("loss", "noise", "verdict"),
    [
        (0, 0.1, "best"),
        (0.02, 0, "good"),
        (0.04, 0.01, "inaccuracy"),
        (0.1, 0.01, "mistake"),
        (0.5, 0, "blunder"),
        (0.04, 0.02, "good"),
        (0.3, 0.15, "good"),
    ],
)
def test_a_loss_within_the_noise_is_never_a_fault(loss, noise, verdict):
    assert verdict_on(loss, noise) == verdict


def test_of_equal_moves_the_one_played_is_the_best():
    view = view_of(after("hand 0: Ac Kc; hand 1: 7d 8d"), 0)
    for move in view.legal:
        decision = judge(view, move)
        assert (decision.best, decision.verdict, decision.exact) == (move, Verdict.BEST, True)


@pytest.mark.parametrize(("variant", "seat"), [("podkidnoy", 0), ("perevodnoy", 1), ("prostoy", 0)])
def test_no_score_and_no_hint_changes_when_unseen_cards_are_swapped(variant, seat):
    record, other = twin_games(short_game(10, seed=4, rules=VARIANTS[variant]), 10, seat, Random(0))
    assert other.replay().hands[1 - seat] != record.replay().hands[1 - seat]
    moments = list(moments_after((), record, seat))
    assert moments == list(moments_after((), other, seat))
    at = next(index for index, moment in enumerate(moments) if moment.decision)
    assert suggest(view_of(record.positions[at], seat)) == suggest(view_of(other.positions[at], seat))


@pytest.mark.parametrize(
    "record",
    [
        game_with_a_show(),
        game_with_a_show(Rules(seats=4, transfer=True, show_trump=True, spades_only=True)),
        short_game(6, seed=4, rules=NAMED_GAMES["yaponsky"]),
    ],
    ids=["proezdnoy", "table", "yaponsky"],
)
def test_unseen_cards_change_nothing_under_further_customs(record):
    seat = record.replay().turn
    record, other = twin_games(record, len(record.moves), seat, Random(0))
    assert other.replay().hands != record.replay().hands
    assert list(moments_after((), record, seat)) == list(moments_after((), other, seat))
    assert suggest(view_of(record.replay(), seat)) == suggest(view_of(other.replay(), seat))


def test_what_happened_later_changes_no_verdict_and_work_can_stop_anywhere():
    record = short_game(8)
    whole = list(moments_after((), record, 0))
    assert list(moments_after((), short_game(5), 0))[:5] == whole[:5]
    for stop in (3, 4):
        assert list(moments_after(whole[:stop], record, 0)) == whole[stop:]


@pytest.mark.parametrize(("seat", "chances"), [(0, [1, 0, 0, 0]), (1, [0, 1, 1, 1])])
def test_an_open_ending_is_proven_for_either_seat(deal_position, seat, chances):
    deal_position(ACE_FIRST)
    moments = list(moments_after((), ending("attack 7d", "beat 7d Kc", "pass"), seat))
    assert [(moment.chances, moment.proven) for moment in moments] == [(value, True) for value in chances]


def test_turning_points_are_the_three_costliest_faults_in_the_order_of_play():
    played, best = parse_move("take"), parse_move("beat 6s 7s")

    def moment(loss, noise=0):
        return Moment(
            1, False, Decision(played, best, {best: 1, played: 1 - loss}, False, verdict_on(loss, noise))
        )

    moments = [moment(0.05), moment(0.1), Moment(1, False), moment(0.4, noise=0.3), moment(0.3), moment(0.06)]
    assert [index for index, _ in turning_points(moments)] == [1, 4, 5]


@pytest.mark.parametrize("variant", VARIANTS)
def test_trumps_are_counted_as_they_reach_each_hand(variant):
    record = random_game(3, VARIANTS[variant])
    deal = record.positions[0]
    dealt, drawn = trumps_received(record)
    for seat in (0, 1):
        from_stock = {
            card
            for before, later in zip(record.positions, record.positions[1:], strict=False)
            for card in later.hands[seat].intersection(before.stock)
        }
        assert dealt[seat] == sum(card.suit == deal.trump.suit for card in deal.hands[seat])
        assert drawn[seat] == sum(card.suit == deal.trump.suit for card in from_stock)
    assert sum(dealt + drawn) == 9


def review(tmp_path, text, *options):
    (file := tmp_path / "games.json").write_text(text, encoding="utf-8")
    call_command("review", str(file), *options, stdout=(output := StringIO()))
    return output.getvalue().splitlines()


def test_the_command_gives_proven_scores_for_every_legal_move(tmp_path, deal_position):
    deal_position(ACE_FIRST)
    text = text_of(ending("attack 7d", "beat 7d Kc", "pass"))
    blunder = {"move": 0, "played": "attack 7d", "best": "attack Ac", "exact": True, "verdict": "blunder"}
    scores = {"scores": {"attack Ac": 1, "attack 7d": 0}}
    scores["why"] = {"kind": "keeps_an_exit", "cards": ["7d"], "main_line": True}
    assert list(map(json.loads, review(tmp_path, text, "--json"))) == [{"decisions": [blunder | scores]}]
    (theirs,) = json.loads(review(tmp_path, text, "--json", "--seat", "1")[0])["decisions"]
    assert (theirs["move"], theirs["verdict"], theirs["why"]) == (1, "best", None)
    assert review(tmp_path, text, "--language", "en")[3:7] == [
        "Turning points",
        "   1. You lead the seven of diamonds. Blunder (loss).",
        "      Better: ace of clubs (win).",
        "      If you lead the ace of clubs rather than the seven of diamonds, "
        "then in the main line you have the next lead, and go out with the seven of diamonds.",
    ]


def test_the_command_judges_each_choice_of_an_unfinished_game_and_no_forced_move(tmp_path):
    record = short_game(8)
    decisions = json.loads(review(tmp_path, text_of(record), "--json")[0])["decisions"]
    choices = [at for at, one in enumerate(record.positions[:-1]) if one.turn == 0 and len(one.legal()) > 1]
    assert [decision["move"] for decision in decisions] == choices
    for decision in decisions:
        scores = decision["scores"]
        assert not decision["exact"]
        assert 0 <= scores[decision["played"]] <= scores[decision["best"]] == max(scores.values()) <= 1


def test_the_command_judges_a_show(tmp_path, deal_position):
    deal_position(SHOW_WINS)
    text = text_of(ending(*COVERS_INSTEAD))
    (decision,) = json.loads(review(tmp_path, text, "--json")[0])["decisions"]
    assert decision["scores"] == {"show 8c": 1, "beat 8s 8c": 0.5, "take": 0}
    assert "      Better: show the eight of clubs (win)." in review(tmp_path, text, "--language", "en")


def test_the_command_goes_on_past_a_bad_record(tmp_path, capsys):
    (file := tmp_path / "games.json").write_text(f"{text_of(ending('take'))}\n{text_of(ending())}\n")
    with pytest.raises(SystemExit, match="1"):
        call_command("review", str(file), "--json")
    bad, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert (bad["move"], good) == (0, {"decisions": []})
