"""Why a card cannot be played, in a player's words. The engine finds the reason, from the reader's view."""

from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.board.wording import SUIT_NAMES, rank_name
from game.engine.bout import uncovered
from game.engine.cards import SPADES, Card
from game.engine.moves import Move, Verb
from game.engine.refusals import EXPLANATIONS, Reason
from game.engine.seat_view import SeatView, imagine


class WhyNot:
    """Explains refusals to the seat whose turn it is. Each method returns "" for what is allowed."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        # Legality never depends on the hidden cards, so any position that fits the view will do.
        self._position = imagine(view, Random(0))

    def card(self, card: Card, laid: tuple[Card, ...] = ()) -> str:
        """Say why the card has no use at all, after the cards that are `laid` for this move."""
        view, cards = self.view, tuple(sorted((*laid, card)))
        if view.seat != view.defender:
            return self.move(Move(Verb.ATTACK, cards))
        transfer = self.move(Move(Verb.TRANSFER, cards))
        if laid or not transfer:
            return transfer
        if Move(Verb.SHOW, cards) in view.legal:
            return ""
        targets = uncovered(view.table)
        # The nearest miss says the most: the lowest card of the same suit.
        nearest = min(
            targets,
            key=lambda target: (not view.beats(card, target), target.suit != card.suit, target),
        )
        cover = self.move(Move(Verb.BEAT, (nearest, card)))
        if cover and card in view.hand and card.suit not in (nearest.suit, view.trump.suit):
            cover = self._wrong_suit(targets)
        looks_like_transfer = view.rules.transfer and all(card.rank == led.rank for led, _cover in view.table)
        if cover and looks_like_transfer and card.suit == view.trump.suit != nearest.suit:
            return f"{cover} {transfer}"  # a trump against a spade: it might have been meant either way
        return transfer if cover and looks_like_transfer else cover

    def handing_over(self) -> Reason | None:
        """Return why a card of the led rank cannot be shown, for a hand that has one. A trump tells most."""
        view = self.view
        matching = [card for card in view.hand if view.table and card.rank == view.table[0][0].rank]
        card = max(matching, key=lambda card: card.suit == view.trump.suit, default=None)
        return self._position.refusal(Move(Verb.SHOW, (card,))) if card else None

    def move(self, move: Move) -> str:
        """Say why the move is illegal. A reason with no sentence here gets the engine's own words."""
        table = self.view.table
        match reason := self._position.refusal(move):
            case None:
                return ""
            case Reason.DOES_NOT_BEAT:
                return self._does_not_beat(*move.cards)
            case Reason.MIXED_RANKS:
                return _("Cards that are led together must be of one rank.")
            case Reason.RANK_NOT_ON_TABLE if move.verb is Verb.TRANSFER:
                return _("You can transfer only with another %(rank)s.") % {
                    "rank": rank_name(table[0][0], "instrumental")
                }
            case Reason.RANK_NOT_ON_TABLE:
                ranks = {card.rank for pair in table for card in pair if card}
                odd = next(card for card in move.cards if card.rank not in ranks)
                return _("You cannot throw it in: there is no %(rank)s on the table.") % {
                    "rank": rank_name(odd, "genitive")
                }
            case Reason.BOUT_IS_FULL:
                most = self._position.bout_limit()
                return ngettext(
                    "This bout holds at most %(count)s card.",
                    "This bout holds at most %(count)s cards.",
                    most,
                ) % {"count": most}
            case Reason.TOO_FEW_TO_COVER if move.hands_over:
                return _("You cannot transfer: the next player has too few cards.")
            case Reason.TOO_FEW_TO_COVER:
                return _("No more: the defender has too few cards.")
            case Reason.ALREADY_COVERING:
                return _("You have begun to cover, so it is too late to transfer.")
            case _:
                return _sentence(_(EXPLANATIONS[reason]))

    def _does_not_beat(self, target: Card, card: Card) -> str:
        if card.suit != target.suit:
            return self._wrong_suit([target])
        ranks = {"card": rank_name(card), "target": rank_name(target, "genitive")}
        return _sentence(_("the %(card)s is lower than the %(target)s") % ranks)

    def _wrong_suit(self, targets: list[Card]) -> str:
        suits = sorted({target.suit for target in targets} - {self.view.trump.suit})
        if not suits:
            return _("Only a higher trump covers a trump.")
        if self.view.rules.spades_only and suits == [SPADES]:
            return _sentence(_(EXPLANATIONS[Reason.SPADES_ONLY]))
        return _("Wrong suit: you need %(suits)s or a trump.") % {
            "suits": ", ".join(str(SUIT_NAMES[suit]) for suit in suits)
        }


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
