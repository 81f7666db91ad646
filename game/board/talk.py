"""The status line and the remarks under it: whose turn it is, and what has just happened."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from markupsafe import Markup

from game.board.game_log import chip_sentence, current_moves, ending, opening, sentences_for
from game.board.move_input import can_show, can_transfer, intended, playable, targets
from game.board.scene import Scene, State
from game.board.why_not import WhyNot
from game.board.wording import SUIT_NAMES, bout_sentence, join_words, out_sentence
from game.engine.bout import Bout, pogony, uncovered
from game.engine.moves import PASS, Verb
from game.engine.refusals import Reason
from game.engine.seat_view import SeatView
from game.engine.variants import Rules


class Remark(NamedTuple):
    """A sentence, with an optional link to the rule behind it."""

    text: str
    anchor: str = ""
    page: str = "durak"
    unscripted: bool = False  # only for a page without JavaScript, which has not shown each step


def status(scene: Scene) -> str:
    view, choice = scene.view, scene.choice
    if scene.state is State.OVER:
        return _result(scene)
    if scene.resigning:
        return _resigning(scene)
    if choice.begun:
        return _half_made(scene)
    if scene.offered:
        return ngettext(
            "Your card waits for its turn.", "Your cards wait for their turn.", len(scene.offered)
        )
    if scene.state is State.REDEAL:
        return _("You may ask for a redeal.")
    if scene.waiting:
        return _waiting(scene)
    if view.seat == view.defender:
        return _defending(view)
    defender = {"who": scene.names[view.defender]}
    if not view.table:
        if scene.one_on_one:
            return _("Your turn.")
        return _("Your lead. %(who)s defends.") % defender
    if view.taking:
        return _("%(who)s takes. Throw in some more?") % defender
    if uncovered(view.table):
        return _("Your turn: throw in, or pass.")
    return _("Your turn: throw in, or press Done.")


def remarks(scene: Scene, why_not: WhyNot | None = None) -> list[Remark]:
    # A raised card may reach over these lines, so meanwhile they hold no link for it to cover.
    raised = scene.choice.raised or scene.choice.armed or scene.offered
    said = _remarks(scene) + (_barring_custom(why_not) if why_not else [])
    return [remark._replace(anchor="") if raised else remark for remark in said]


def _barring_custom(why_not: WhyNot) -> list[Remark]:
    """Name the custom that keeps the reader from passing the attack on. No button is there to say it."""
    match why_not.handing_over():
        case Reason.FIRST_BOUT:
            return [Remark(_("Nobody transfers in the first bout."), "no-first-transfer", "proezdnoy")]
        case Reason.ALREADY_SHOWN:
            return [Remark(_("A trump is shown only once in a bout."), "how-often", "proezdnoy")]
    return []


def _remarks(scene: Scene) -> list[Remark]:
    view, names = scene.view, scene.names
    if scene.state is State.REDEAL:
        return [Remark(_redeal_hint(view), "redeal")]
    if scene.state is State.OVER:
        return _closing(scene)
    if view.history and view.history[-1][1].hands_over:
        mover, move = view.history[-1]
        return [Remark(chip_sentence(move, view.table, names[mover]))]
    if PASS in scene.open_moves and not uncovered(view.table) and view.seat in view.throwers[:-1]:
        return [Remark(_("After you, the others may throw in too."), "throwing-in", "table")]
    if not view.bouts:
        return [Remark(opening(view, names, scene.against_durak), "first-lead")]
    last = view.bouts[-1]
    moves = len(current_moves(view))
    if moves > 1:
        return []
    # Under a fresh lead, "Done" or "You took" would seem to be said of that card.
    misleads = bool(moves) and (not last.taken or last.defender == view.seat)
    summary = Remark(bout_sentence(last, names[last.defender]), unscripted=misleads)
    outs = [Remark(out_sentence(names[seat])) for seat in last.out]
    return [summary, *(outs or surprise(view.rules, last, view.seat))]


def surprise(rules: Rules, bout: Bout, reader: int) -> list[Remark]:
    """Name the rule by which this bout ended otherwise than it would at most tables, if any."""
    if bout.shared:
        return [Remark(_("The last of the stock was shared equally."), "shared-stock")]
    if bout.taken and bout.attacker == reader and rules.throw_in and not rules.after_take:
        return [Remark(_("Nothing is thrown in after a take."), "no-throw-in-after-take")]
    return []


def latest(scene: Scene) -> str:
    """Describe the last move for screen readers, with the passes before it and the end of its bout."""
    view = scene.view
    if not view.history or scene.resigned is not None:
        return ""
    current = current_moves(view)
    moves = current or view.bouts[-1].moves
    start = len(moves) - 1
    while not scene.one_on_one and start and moves[start - 1][1] == PASS:
        start -= 1
    sentences = sentences_for(moves[start:], scene.names, leads=start == 0)
    return Markup(" ").join(sentences if current else sentences + ending(view.bouts[-1], scene.names))


def _resigning(scene: Scene) -> str:
    if not scene.counted:
        return _("End this game? It counts for nothing.")
    if scene.view.rules.teams:
        return _("Resign? It counts as a loss for your team.")
    return _("Resign? It counts as a loss.")


def _half_made(scene: Scene) -> str:
    legal, choice = scene.open_moves, scene.choice
    move = intended(legal, choice)
    transferring = move is not None and move.verb is Verb.TRANSFER
    if choice.armed:
        return _("Tap once more to transfer.") if transferring else _("Tap once more to make the move.")
    if can_show(legal, choice.raised):
        return {
            (True, True): _("Cover, transfer, or show it and keep it?"),
            (True, False): _("Cover with it, or show it to transfer?"),
            (False, True): _("Lay it to transfer, or only show it?"),
            (False, False): _("Show it to transfer?"),
        }[bool(targets(legal, choice.raised)), can_transfer(legal, choice.raised)]
    if choice.raised:
        both = can_transfer(legal, choice.raised)
        return _("Cover with it, or transfer?") if both else _("Which card does it cover?")
    if not transferring:
        return _("Add another card, or press Play.")
    more = playable(legal, choice)
    return _("Add another card, or press Transfer.") if more else _("Press Transfer to make the move.")


def _defending(view: SeatView) -> str:
    can_cover = any(targets(view.legal, card) for card in view.hand)
    can_pass_on = any(move.hands_over for move in view.legal)
    if view.history and view.history[-1][1].hands_over:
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
    view, names = scene.view, scene.names
    defender, mover = names[view.defender], {"who": names[view.turn]}
    if view.taking and (scene.lingering or defender):
        return _("%(who)s takes.") % {"who": defender} if defender else _("You take.")
    if scene.lingering:
        return _("All covered.")
    if view.legal:
        return _("You have nothing to throw in.") if view.legal == (PASS,) else _("You cannot cover.")
    if view.turn == view.defender:
        return _("%(who)s is defending…") % mover
    if not view.table:
        return _("%(who)s leads…") % mover
    several = len(view.throwers) > 1 and (view.taking or not uncovered(view.table))
    return _("Will anyone throw in?") if several else _("%(who)s may throw in…") % mover


def _result(scene: Scene) -> str:
    view, names = scene.view, scene.names
    if scene.resigned is not None:
        quitter = names[scene.resigned]
        return _resignation(scene, quitter) if quitter else _("You resigned.")
    if not view.losers:
        return _("A draw!")
    lost = view.seat in view.losers
    if view.rules.teams and scene.watching:
        losers = join_words([scene.players[seat].name for seat in view.losers])
        return Markup(_("The losing team: %(who)s.")) % {"who": losers}
    if view.rules.teams:
        return _("Your team lost.") if lost else _("Your team won!")
    if lost:
        return _("You lost: you are the durak.")
    durak = {"who": names[view.losers[0]]}
    if scene.one_on_one:
        return _("You won! %(who)s is the durak.") % durak
    return _("%(who)s is the durak!") % durak


def _resignation(scene: Scene, quitter: str) -> str:
    """Say that another player resigns, and what that makes of the reader's game."""
    if scene.one_on_one:
        return _("You won! %(who)s resigns.") % {"who": quitter}
    resigns = _("%(who)s resigns.") % {"who": quitter}
    if scene.watching or not scene.view.rules.teams:
        return resigns
    lost = scene.view.seat in (scene.view.losers or ())
    return " ".join((resigns, _("Your team lost.") if lost else _("Your team won!")))


def _closing(scene: Scene) -> list[Remark]:
    view = scene.view
    if scene.resigned is not None or not view.bouts:
        return []
    last = view.bouts[-1]
    if not view.losers and any(view.counts):
        return [Remark(_("The same position has come round for the third time."), "repetition", "perevodnoy")]
    if not view.losers and not scene.one_on_one:
        return [Remark(_("The last players ran out of cards at once."), "draw")]
    if not view.losers:
        return [Remark(_("You both ran out of cards at once."), "draw")]
    if not pogony(last):
        return [Remark(bout_sentence(last, scene.names[last.defender]))]
    if last.defender == view.seat:
        return [Remark(_("And you were left with sixes: pogony!"), "pogony")]
    if not scene.one_on_one:
        return [
            Remark(_("%(who)s is left with sixes: pogony!") % {"who": scene.names[last.defender]}, "pogony")
        ]
    return [Remark(_("And you finished with sixes: pogony!"), "pogony")]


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
