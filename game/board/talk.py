"""What the board says: whose turn it is, what can be done, and what has just happened."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.board.chronicle import current_moves, ending, names_for
from game.board.laying import can_transfer, targets
from game.board.scene import Scene, State
from game.board.wording import SUIT_NAMES, bout_sentence, lead_sentence, move_sentence
from game.engine.bout import pogony, uncovered
from game.engine.moves import PASS, Verb
from game.engine.seat_view import SeatView


class Remark(NamedTuple):
    """A sentence, and the rule behind it if it may surprise."""

    text: str
    anchor: str = ""
    page: str = "durak"


def status(scene: Scene) -> str:
    view, choice = scene.view, scene.choice
    if scene.state is State.OVER:
        return _result(scene)
    if scene.resigning:
        return _("Resign? It counts as a loss.")
    if choice.armed:
        return _("Tap once more to make the move.")
    if scene.state is State.REDEAL:
        return _("You may ask for a redeal.")
    if scene.state is State.COMPUTER:
        return _waiting(scene)
    if choice.laid:
        return _("Add another card, or press Play.")
    if choice.raised:
        return (
            _("Cover with it, or transfer?")
            if can_transfer(view.legal, choice.raised)
            else _("Which card does it cover?")
        )
    if not view.table:
        return _("Your turn: lead a card.")
    if view.seat != view.attacker:
        return _defending(view)
    if view.taking:
        return _("The computer takes. Throw in some more?")
    return (
        _("Your turn: throw in, or pass.")
        if uncovered(view.table)
        else _("Your turn: throw in, or press Done.")
    )


def remarks(scene: Scene) -> list[Remark]:
    view = scene.view
    names = names_for(view.seat)
    if scene.state is State.REDEAL:
        return [Remark(_redeal_hint(view), "redeal")]
    if scene.state is State.OVER:
        return _closing(scene)
    if not view.bouts:
        leader = view.history[0][0] if view.history else view.attacker
        return [Remark(lead_sentence(view.lead, names[leader]), "first-lead")]
    last = view.bouts[-1]
    summary = bout_sentence(last, names[last.defender])
    if len(current_moves(view)) > 1:
        return [Remark(_("Last bout. %(summary)s") % {"summary": summary})]
    if last.shared:
        return [Remark(summary), Remark(_("The last of the stock was shared equally."), "shared-stock")]
    if last.taken and last.attacker == view.seat and view.rules.throw_in and not view.rules.after_take:
        return [Remark(summary), Remark(_("Nothing is thrown in after a take."), "no-throw-in-after-take")]
    return [Remark(summary)]


def latest(scene: Scene) -> str:
    """For a screen reader: the last move, and the end of the bout if it brought one."""
    view = scene.view
    if not view.history or scene.resigned:
        return ""
    names, (seat, move), moves = names_for(view.seat), view.history[-1], current_moves(view)
    sentence = move_sentence(move, len(moves) == 1, names[seat])
    return sentence if moves else " ".join((sentence, *ending(view.bouts[-1], names)))


def _defending(view: SeatView) -> str:
    can_cover = any(targets(view.legal, card) for card in view.hand)
    if any(move.verb is Verb.TRANSFER for move in view.legal):
        return _("Your turn: cover, transfer or take.") if can_cover else _("Your turn: transfer or take.")
    if not can_cover:
        return _("You cannot cover: press Take.")
    if view.history and view.history[-1][1].verb is Verb.TRANSFER:
        return _("Transferred to you: cover or take.")
    return _("Your turn: cover or take.")


def _waiting(scene: Scene) -> str:
    view = scene.view
    attacking = view.seat == view.attacker
    if view.taking and (scene.lingering or attacking):
        return _("The computer takes.") if attacking else _("You take.")
    if scene.lingering:
        return _("All covered.")
    if view.legal == (PASS,):
        return _("You have nothing to throw in.")
    if attacking:
        return _("The computer is defending…")
    return _("The computer may throw in…") if view.table else _("The computer leads…")


def _result(scene: Scene) -> str:
    result = scene.view.result
    if scene.resigned:
        return _("The computer resigned.") if result == scene.view.seat else _("You resigned.")
    if result == "draw":
        return _("A draw!")
    return (
        _("You won! The computer is the durak.")
        if result == scene.view.seat
        else _("You lost: you are the durak.")
    )


def _closing(scene: Scene) -> list[Remark]:
    view = scene.view
    if scene.resigned or not view.bouts:
        return []
    if view.result == "draw" and view.hand:
        return [Remark(_("The same position has come round for the third time."), "repetition", "perevodnoy")]
    if view.result == "draw":
        return [Remark(_("You both ran out of cards at once."), "draw")]
    if pogony(view.bouts[-1]):
        won = view.result == view.seat
        text = _("And you finished with sixes: pogony!") if won else _("And it finished with sixes: pogony!")
        return [Remark(text, "pogony")]
    return [Remark(bout_sentence(view.bouts[-1], names_for(view.seat)[view.bouts[-1].defender]))]


def _redeal_hint(view: SeatView) -> str:
    suits = [card.suit for card in view.hand]
    long_suit = max(suits, key=suits.count)
    length, trumps = suits.count(long_suit), suits.count(view.trump.suit)
    if long_suit == view.trump.suit:
        return ngettext(
            "You hold %(count)s card of one suit, and it is a trump.",
            "You hold %(count)s cards of one suit, and they are trumps.",
            length,
        ) % {"count": length}
    held = ngettext(
        "You hold %(count)s card of one suit (%(suit)s), not a trump.",
        "You hold %(count)s cards of one suit (%(suit)s), and they are not trumps.",
        length,
    ) % {"count": length, "suit": SUIT_NAMES[long_suit]}
    return " ".join((held, _("You have one trump.") if trumps else _("You have no trumps.")))
