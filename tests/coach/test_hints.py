"""Hints: the move, what it is set against, and their words."""

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from game.ai.analysis import Assessment
from game.board.advice import (
    Evaluation,
    advice_for,
    evaluation_for,
    evaluation_from_json,
    evaluation_to_json,
    worth,
)
from game.board.wording import card_name
from game.coach.decisions import habitual_moves, judge, suggest
from game.coach.kinds import LESSON_OF, Kind, Lesson
from game.engine.link import record_of
from game.engine.moves import parse_move
from game.engine.seat_view import view_of
from game.engine.variants import VARIANTS
from tests.games import after, random_game
from tests.review.helpers import ACE_FIRST

OPENING = (
    "hand 0: 6s 6h 9d Kd Ah Ac; hand 1: 7s 8s 9s Ts Js Qs; stock: 7h 8h 9h Th Jh Qh 7d 8d Td Jd 6c; discard:"
)


def advise(view, *naming):
    return advice_for(view, evaluation_for(suggest(view)), *naming)


def said(position, language="en"):
    with translation.override(language):
        return advise(view_of(position, 0), card_name).sentence


@pytest.fixture
def scored(monkeypatch):
    """Puts these scores, each with an error of 0.02, in the place of the search's."""

    def score(given):
        scores = {parse_move(move): value for move, value in given.items()}
        best = next(iter(scores))
        found = Assessment(scores, dict.fromkeys(scores, 0.02), best, False, frozenset([best]))
        monkeypatch.setattr("game.ai.analysis.weigh", lambda view, *include: found)

    return score


def test_a_proven_hint_gives_its_idea_against_the_natural_move():
    with translation.override("ru"):
        advice = advise(view_of(after(ACE_FIRST), 0))
        assert advice.move == parse_move("attack Ac")
        shown = [(strip_tags(option.label), option.worth) for option in advice.options]
        assert shown == [("Т", "выигрыш"), ("7", "проигрыш")]
    assert said(after(ACE_FIRST), "ru") == (
        "Если пойти тузом треф, а не семёркой бубен, "
        "то в главном варианте ход будет ваш, и вы выйдете, сбросив семёрку бубен."
    )


@pytest.mark.parametrize(
    ("position", "sentence"),
    [
        ("hand 0: Ac Kc; hand 1: 7d 8d", "This wins, whatever the opponent does."),
        ("hand 0: Jd Qd; hand 1: ; table: 9d; attacker: 1", "Every move loses to perfect play."),
        (
            "hand 0: Jd; hand 1: ; table: 9d; attacker: 1",
            "If you cover with the jack of diamonds rather than take, "
            "then in the main line you shed all your cards in this very bout.",
        ),
    ],
)
def test_the_other_proven_results(position, sentence):
    assert said(after(position)) == sentence


def test_moves_within_the_error_are_called_about_equal_and_given_no_reason(scored):
    scored({"attack 9d": 0.5, "attack 6s 6h": 0.47})
    assert said(after(OPENING), "ru") == "Примерно равны: девятка бубен и шестёрка пик+шестёрка червей."


def test_the_rival_is_the_habitual_move_if_that_is_worse_and_else_the_next_best(scored):
    view = view_of(after(OPENING), 0)
    scored({"attack 9d": 0.6, "attack Kd": 0.5, "attack Ah": 0.45, "attack 6s 6h": 0.4})
    grounds = evaluation_for(suggest(view))
    assert (str(grounds.rival), len(grounds.scores)) == ("attack 6s 6h", 3)
    assert grounds.rival in grounds.scores
    assert evaluation_from_json(evaluation_to_json(grounds)) == grounds
    assert judge(view, parse_move("attack 9d")).rival == grounds.rival
    scored({"attack 6s 6h": 0.6, "attack 9d": 0.59, "attack Ac": 0.4})
    assert str(suggest(view).rival) == "attack Ac"
    assert judge(view, parse_move("attack 6s 6h")).why is None


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_estimate_lists_the_advised_move_first_and_is_marked_as_one(variant):
    position = random_game(0, VARIANTS[variant]).positions[0]
    advice = advise(view_of(position, position.turn))
    assert advice.move == advice.options[0].move
    assert [option.percent for option in advice.options] == sorted(
        (option.percent for option in advice.options), reverse=True
    )
    assert [option.worth[0] for option in advice.options] == ["≈"] * 3


def test_an_estimate_never_claims_certainty():
    assert (worth(1.0, proven=False), worth(0.0, proven=False)) == ("≈99%", "≈1%")


STOCK = "stock: 6s 7s Th Jc Qc Kc Ac 6c 9c Jh Td"


@pytest.mark.parametrize("worse", ["transfer 9d", "beat 9h 9d"])
def test_a_trump_that_could_be_shown_and_kept_is_told_as_spent(scored, worse):
    view = view_of(
        after(f"rules: proezdnoy; hand 0: 9d 7c; hand 1: 8c Ts Js; {STOCK}; attacker: 1; table: 9h"), 0
    )
    scored({"show 9d": 0.6, worse: 0.4})
    assert str(habitual_moves(view)[0]) == "show 9d"
    assert judge(view, parse_move(worse)).why.kind is Kind.SPENDS_A_TRUMP


@pytest.mark.parametrize(("rules", "advised"), [("podkidnoy", "attack Qs"), ("piki", "attack Kh")])
def test_of_equal_leads_a_high_spade_is_kept_where_no_trump_covers_it(scored, rules, advised):
    view = view_of(after(f"rules: {rules}; hand 0: Qs Kh; hand 1: 8c Ts Js; {STOCK}"), 0)
    scored({"attack Qs": 0.505, "attack Kh": 0.5})
    assert str(suggest(view).best) == advised


@pytest.mark.parametrize(
    ("table", "better", "worse"),
    [("", "attack 7h", "attack 9d"), ("; attacker: 1; table: 6h", "beat 6h 7h", "beat 6h 9d")],
)
def test_a_trump_spent_needlessly_is_told_as_that(scored, table, better, worse):
    position = after(
        f"hand 0: 7h Qh As Tc Ac 9d; hand 1: 9s 7c 8h Jh Qd; stock: 6s 7s 8s Ts Js Qs Ks 6c 8c 9c Td{table}"
    )
    scored({better: 0.52, worse: 0.42})
    decision = judge(view_of(position, 0), parse_move(worse))
    assert LESSON_OF[decision.why.kind] is Lesson.TRUMPS
    with translation.override("ru"):
        assert "потратите козырь" in advice_for(view_of(position, 0), evaluation_for(decision)).reason


@pytest.mark.parametrize(("second", "shown"), [(0.5, "good"), (0.465, "good"), (0.4, "best")])
def test_a_move_that_is_only_as_good_as_another_is_not_praised(scored, second, shown):
    scored({"attack 9d": 0.5, "attack Kd": second, "attack Ac": 0.1})
    decision = judge(view_of(after(OPENING), 0), parse_move("attack 9d"))
    assert (decision.verdict, decision.shown_verdict) == ("best", shown)


def met(link, at):
    """A position of a real game, and the move played in it."""
    record = record_of(link)
    return view_of(record.positions[at], 0), record.moves[at]


def test_a_throw_in_that_lets_the_defender_shed_an_ace_gets_that_reason():
    decision = judge(*met("2f-8BifVtiQf2bXIdGSHMYVl7bFB9tmCrw14hrG0K5c1gKaRIB7VYODE", 70))
    assert (decision.verdict, decision.why.kind, str(decision.why.cards[0])) == (
        "blunder",
        Kind.LETS_SHED,
        "Ad",
    )


def test_a_missed_throw_in_is_explained_by_what_follows_from_it():
    view, played = met("1sxSwUYNFEz63kYW0ujtAhplwpVUYM_3ZYh84xWsMAlKPYmA", 32)
    with translation.override("en"):
        reason = advice_for(view, evaluation_for(judge(view, played)), card_name).reason
    assert reason.endswith("you usually draw something stronger from the stock in place of jack of spades.")


def test_a_hint_and_a_review_agree_on_the_best_move():
    view, played = met("2fV3f3A9bBHXlVtdKxjWJa24TqNeKFe74qSMjQ2EyudrdB2sxeWA", 68)
    hint, review = suggest(view), judge(view, played)
    assert str(hint.best) == str(review.best) == "attack 6s 6d 6c"
    assert hint.scores.items() <= review.scores.items()


def test_among_equals_the_cheapest_is_advised():
    view, _ = met("2f7Wh74ynXoxGAKAGykC5NwY8T4xM-RD8C2ktCRAIFomrBo9OGTFQDj0", 62)
    hint, with_the_ace = suggest(view), judge(view, parse_move("beat 6h Ac"))
    assert str(hint.best) == str(with_the_ace.best) == "beat 6h 9h"
    assert (hint.scores[hint.best], with_the_ace.verdict) == (max(hint.scores.values()), "good")


@pytest.mark.parametrize(("cheaper", "advised"), [(0.495, "attack 9d"), (0.48, "attack Ac")])
def test_a_cheaper_move_is_advised_only_if_it_is_all_but_equal(scored, cheaper, advised):
    scored({"attack Ac": 0.5, "attack 9d": cheaper})
    assert str(suggest(view_of(after(OPENING), 0)).best) == advised


def test_a_hint_with_no_reason_says_so(scored, monkeypatch):
    scored({"attack 9d": 0.6, "attack Kd": 0.4})
    monkeypatch.setattr("game.coach.decisions.why", lambda *lines: None)
    assert said(after(OPENING)).startswith("There is no short reason")


@pytest.mark.parametrize(
    ("table", "move", "words"),
    [
        ("", "attack 6s 6h", "Ходите с шестёрки пик и шестёрки червей."),
        ("; table: 6d/7d", "attack 6s", "Подкиньте шестёрку пик."),
        ("; table: 6d/7d", "pass", "Скажите «бито»."),
        ("; attacker: 1; table: 6d", "beat 6d 9d", "Побейте шестёрку бубен девяткой бубен."),
        ("; attacker: 1; table: 6d", "transfer 6s", "Переведите шестёркой пик."),
        ("; attacker: 1; table: 6d", "take", "Берите."),
    ],
)
def test_a_hint_says_what_to_do(table, move, words):
    view = view_of(after(f"rules: transfer; hand 0: 6s 6h 9d; hand 1: 7s 8s 9s{table}"), 0)
    with translation.override("ru"):
        assert advice_for(view, Evaluation({parse_move(move): 0.5}, False), card_name).action == words


def test_on_the_board_the_words_come_before_the_figures(seated):
    hint = seated(ACE_FIRST).press("hint")
    assert hint.text("#remarks").startswith("Ходите с Т. Тогда в главном варианте ход будет ваш")
    assert hint.text("#remarks ol") == "Т выигрыш 7 проигрыш"
