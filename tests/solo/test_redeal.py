import pytest

from game.engine.cards import spell
from game.engine.deal import dealt_hand, may_redeal, shuffle
from tests.games import secret_where


def entitled(deck):
    return [seat for seat in (0, 1) if may_redeal(dealt_hand(deck, seat))]


def trumps(deck):
    return sum(card.suit == deck[-1].suit for card in deck[:6])


@pytest.fixture
def asked(visitor, deal_secret):
    deal_secret(secret_where(lambda deck, redealt: entitled(deck) == [0] and not entitled(redealt)))
    return visitor()


def test_the_question_survives_a_reload(asked):
    hand = asked.cards("#hand")
    assert (asked.reload().state, asked.cards("#hand")) == ("redeal", hand)
    assert asked.offered == ["resign", "preset", "redeal", "keep"]


def test_keeping_keeps_the_cards(asked):
    assert asked.cards("#hand") == asked.press("keep").cards("#hand")
    assert asked.state != "redeal"


def test_a_redeal_is_the_next_shuffle_of_the_same_secret_and_no_game(asked):
    record = asked.press("redeal").stored.record
    assert (record.deck, record.redeals) == (shuffle(record.secret, "", 1), (0,))
    assert asked.text("#score [aria-hidden]") == "0 : 0"
    assert asked.post("redeal").stored.record == record


@pytest.mark.parametrize(
    ("count", "hint"),
    [(5, "и это козыри."), (1, "это не козыри. Козырь у вас один."), (0, "Козырей у вас нет.")],
)
def test_the_hint_counts_the_trumps(visitor, deal_secret, count, hint):
    deal_secret(secret_where(lambda deck, _: entitled(deck) == [0] and trumps(deck) == count))
    assert visitor().text("#remarks").endswith(hint)


@pytest.mark.parametrize("wants", [True, False])
def test_the_computer_shows_its_hand_only_if_it_asks(visitor, deal_secret, monkeypatch, wants):
    secret = secret_where(lambda deck, redealt: entitled(deck) == [1] and not entitled(redealt))
    deal_secret(secret)
    monkeypatch.setattr("game.solo.solo_game.wants_redeal", lambda *deal: wants)
    dealt = visitor()
    proof = spell(dealt_hand(shuffle(secret), 1)) if wants else []
    assert sorted(dealt.cards("#redeal-proof")) == sorted(proof)
    assert dealt.stored.record.deck == shuffle(secret, "", int(wants))
