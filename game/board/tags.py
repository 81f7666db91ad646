"""Cards in templates. A card's markup depends on little, so each is rendered once and remembered."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from game.board import stencil
from game.board.buttons import Button
from game.board.layout import Board, Pair, Shown
from game.board.talk import Remark
from game.board.wording import SUIT_NAMES, Case, card_label, card_name, rank_index
from game.engine.cards import RANKS, SUITS, Card
from game.visitor.score import Tally

register = template.Library()


@register.simple_tag
def card(card: Card, trump_suit: int | None = None) -> SafeString:
    return shown(Shown(card, trump_suit))


@register.simple_tag
def shown(cards: Shown | list[Shown]) -> SafeString:
    return _cards(cards if isinstance(cards, list) else [cards], get_language())


@register.simple_tag
def zones(board: Board, discard_slot: str = "") -> SafeString:
    """The opponent, the piles and the table. With a slot, the discard links to that game's."""
    language, labels = get_language(), board.labels
    return stencil.fill(
        "board/zones.html",
        language,
        {"discard_slot": discard_slot},
        opponent_label=labels["opponent"],
        backs=card_back(board.opponent_backs),
        faces=_cards(board.opponent_faces, language),
        stock=str(board.stock),
        stock_label=labels["stock"],
        stock_short=labels["stock_short"],
        stock_pile=_card(board.trump, language) + card_back(board.stock_backs) if board.stock else "",
        trump_suit=_suit(board.trump.card.suit, language),
        discard_label=labels["discard"],
        discard_short=labels["discard_short"],
        discard_pile=card_back(board.discard_backs),
        proof=stencil.render("board/proof.html", board=board) if board.proofs else "",
        table_label=labels["table"],
        pairs=SafeString("".join(_pair(pair, language) for pair in board.pairs)),
    )


@register.simple_tag
def hand(board: Board) -> SafeString:
    language = get_language()
    cards = _cards(board.hand, language)
    return stencil.fill("board/hand.html", language, {}, label=board.labels["hand"], cards=cards)


def bar(slot: str, variant: str, level: str, tally: Tally | None, may_resign: bool) -> SafeString:
    shape = {
        "slot": slot,
        "variant": variant,
        "may_resign": may_resign,
        "any_draws": bool(tally and tally.draws),
    }
    score = {"wins": str(tally.wins), "draws": str(tally.draws), "losses": str(tally.losses)} if tally else {}
    return stencil.fill("solo/bar.html", get_language(), shape, level=level, **score)


def remarks(remarks: list[Remark]) -> SafeString:
    language = get_language()
    return SafeString(" ".join(_remark(remark, language) for remark in remarks))


@register.simple_tag
def card_back(count: int = 1) -> SafeString:
    return SafeString(_back() * count)


@register.simple_tag
def buttons(buttons: list[Button]) -> SafeString:
    language = get_language()
    return SafeString("".join(_button(button, language) for button in buttons))


@register.simple_tag
def suit(suit: int) -> SafeString:
    return _suit(suit, get_language())


@register.simple_tag
def chip(card: Card, case: Case = "nominative") -> SafeString:
    """A card in running text: its index and the shape of its suit, read aloud by name."""
    return _chip(card, case, get_language())


def _cards(cards: Sequence[Shown | None], language: str) -> SafeString:
    return SafeString(
        "".join(_card(card, language) if card else '<span class="gap"></span>' for card in cards)
    )


@lru_cache(maxsize=8192)
def _card(shown: Shown, language: str) -> SafeString:
    card = shown.card
    rank = RANKS[card.rank]
    return _render(
        "card",
        shown=shown,
        name=str(card),
        suit=SUITS[card.suit],
        index=f"{rank}-{language}" if rank in "JQKA" else rank,
        picture=str(card) if rank in "JQKA" else f"number-{SUITS[card.suit]}",
        mini_index=rank_index(card) if shown.marks == "mini" else "",
        trump=card.suit == shown.trump_suit,
        label=card_label(card, shown.trump_suit),
        press=str(shown.press),
        covers=" ".join(map(str, shown.covers)),
    )


@lru_cache(maxsize=2048)
def _pair(pair: Pair, language: str) -> SafeString:
    attack, cover = _card(pair.attack, language), pair.cover and _card(pair.cover, language)
    return stencil.fill("board/pair.html", language, {}, attack=attack, cover=cover)


@lru_cache(maxsize=1024)
def _remark(remark: Remark, language: str) -> SafeString:
    return _render("remark", remark=remark)


@lru_cache(maxsize=1)
def _back() -> SafeString:
    return _render("card_back")


@lru_cache(maxsize=1024)
def _button(button: Button, language: str) -> SafeString:
    return _render("button", button=button, press=str(button.press))


@lru_cache(maxsize=16)
def _suit(suit: int, language: str) -> SafeString:
    return _render("suit", suit=SUITS[suit], label=SUIT_NAMES[suit])


@lru_cache(maxsize=256)
def _chip(card: Card, case: Case, language: str) -> SafeString:
    return _render(
        "chip", case=case, index=rank_index(card), suit=SUITS[card.suit], label=card_name(card, case)
    )


def _render(part: str, **context: Any) -> SafeString:
    return stencil.render(f"board/{part}.html", **context)
