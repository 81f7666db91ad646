"""What the board says: whose turn it is, what can be done, and what has just happened."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from markupsafe import Markup

from game.board.chronicle import current_moves, ending, told
from game.board.laying import can_transfer, intended, playable, targets
from game.board.scene import Scene, State
from game.board.wording import SUIT_NAMES, bout_sentence, lead_sentence, move_sentence
from game.engine.bout import pogony, uncovered
from game.engine.moves import PASS, TAKE, Verb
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
        return (
            _("Resign? It counts as a loss.") if scene.counted else _("End this game? It counts for nothing.")
        )
    move = intended(scene.open_moves, choice)
    transferring = move is not None and move.verb is Verb.TRANSFER
    if choice.armed:
        return _("Tap once more to transfer.") if transferring else _("Tap once more to make the move.")
    if scene.state is State.REDEAL:
        return _("You may ask for a redeal.")
    if scene.state is State.OTHERS:
        return _waiting(scene)
    if choice.laid and playable(view.legal, choice):
        return (
            _("Add another card, or press Transfer.")
            if transferring
            else _("Add another card, or press Play.")
        )
    if choice.laid:
        return _("Press Transfer to make the move.")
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
        return _("%(who)s takes. Throw in some more?") % {"who": _other(scene)}
    return (
        _("Your turn: throw in, or pass.")
        if uncovered(view.table)
        else _("Your turn: throw in, or press Done.")
    )


def remarks(scene: Scene) -> list[Remark]:
    view, names = scene.view, scene.names
    if scene.state is State.REDEAL:
        return [Remark(_redeal_hint(view), "redeal")]
    if scene.state is State.OVER:
        return _closing(scene)
    if view.history and view.history[-1][1].verb is Verb.TRANSFER:
        mover, move = view.history[-1]
        return [Remark(told(move, view.table, names[mover]))]
    if not view.bouts:
        leader = view.history[0][0] if view.history else view.attacker
        return [Remark(lead_sentence(view.lead, names[leader]), "first-lead")]
    last = view.bouts[-1]
    summary = bout_sentence(last, names[last.defender])
    if len(current_moves(view)) > 1:
        return [Remark(_("Previous bout. %(summary)s") % {"summary": summary})]
    if last.shared:
        return [Remark(summary), Remark(_("The last of the stock was shared equally."), "shared-stock")]
    if last.taken and last.attacker == view.seat and view.rules.throw_in and not view.rules.after_take:
        return [Remark(summary), Remark(_("Nothing is thrown in after a take."), "no-throw-in-after-take")]
    return [Remark(summary)]


def latest(scene: Scene) -> str:
    """For a screen reader: the last move, and the end of the bout if it brought one."""
    view = scene.view
    if not view.history or scene.resigned is not None:
        return ""
    names, (seat, move), moves = scene.names, view.history[-1], current_moves(view)
    sentence = move_sentence(move, len(moves) == 1, names[seat])
    return sentence if moves else Markup(" ").join((sentence, *ending(view.bouts[-1], names)))


def said_by(scene: Scene, seat: int) -> str:
    """What a player would say aloud with their move, while it is the last one."""
    view = scene.view
    if not view.history or view.history[-1][0] != seat or scene.resigned is not None:
        return ""
    match view.history[-1][1].verb:
        case Verb.TRANSFER:
            return pgettext("said aloud", "Transfer!")
        case Verb.TAKE:
            return pgettext("said aloud", "I take")
        case Verb.PASS if not view.table and not view.bouts[-1].taken:
            return pgettext("said aloud", "Done")
    return ""


def _other(scene: Scene) -> str:
    return scene.players[1 - scene.view.seat].name


def _defending(view: SeatView) -> str:
    can_cover = any(targets(view.legal, card) for card in view.hand)
    can_pass_on = any(move.verb is Verb.TRANSFER for move in view.legal)
    if view.history and view.history[-1][1].verb is Verb.TRANSFER:
        return {
            (True, True): _("Transferred to you: cover, transfer or take."),
            (True, False): _("Transferred to you: cover or take."),
            (False, True): _("Transferred to you: transfer or take."),
            (False, False): _("Transferred to you, and you cannot cover."),
        }[can_cover, can_pass_on]
    if can_pass_on:
        return _("Your turn: cover, transfer or take.") if can_cover else _("Your turn: transfer or take.")
    return _("Your turn: cover or take.") if can_cover else _("You cannot cover: press Take.")


def _waiting(scene: Scene) -> str:
    view, other = scene.view, {"who": _other(scene)}
    attacking = view.seat == view.attacker
    if view.taking and (scene.lingering or attacking):
        return _("%(who)s takes.") % other if attacking else _("You take.")
    if scene.lingering:
        return _("All covered.")
    if view.legal == (PASS,):
        return _("You have nothing to throw in.")
    if view.legal == (TAKE,):
        return _("You cannot cover.")
    if attacking:
        return _("%(who)s is defending…") % other
    return (_("%(who)s may throw in…") if view.table else _("%(who)s leads…")) % other


def _result(scene: Scene) -> str:
    result, other = scene.view.result, {"who": _other(scene)}
    if scene.resigned is not None:
        return _("You resigned.") if scene.resigned == scene.view.seat else _("%(who)s resigns.") % other
    if result == "draw":
        return _("A draw!")
    if result == scene.view.seat:
        return _("You won! %(who)s is the durak.") % other
    return _("You lost: you are the durak.")


def _closing(scene: Scene) -> list[Remark]:
    view = scene.view
    if scene.resigned is not None or not view.bouts:
        return []
    if view.result == "draw" and view.hand:
        return [Remark(_("The same position has come round for the third time."), "repetition", "perevodnoy")]
    if view.result == "draw":
        return [Remark(_("You both ran out of cards at once."), "draw")]
    if pogony(view.bouts[-1]):
        won = view.result == view.seat
        text = (
            _("And you finished with sixes: pogony!") if won else _("And you were left with sixes: pogony!")
        )
        return [Remark(text, "pogony")]
    return [Remark(bout_sentence(view.bouts[-1], scene.names[view.bouts[-1].defender]))]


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
