"""A game's log: its bouts, told sentence by sentence from what everyone saw."""

from django.utils.translation import gettext
from markupsafe import Markup

from game.board.markup import chip
from game.board.scene import Names
from game.board.wording import (
    CardNamer,
    bout_sentence,
    card_name,
    draw_sentence,
    lead_sentence,
    move_label,
    move_sentence,
)
from game.engine.bout import Bout, History, Table
from game.engine.moves import Move, Verb
from game.engine.seat_view import SeatView


def current_moves(view: SeatView) -> History:
    return view.history[view.bouts[-1].end if view.bouts else 0 :]


def chronicle(view: SeatView, names: Names, name: CardNamer = card_name) -> list[list[str]]:
    """A list of sentences for each bout so far."""
    bouts = [_moves(bout.moves, names, name) + ending(bout, names) for bout in view.bouts]
    if moves := current_moves(view):
        bouts.append(_moves(moves, names, name))
    opening = lead_sentence(view.lead, names[view.history[0][0] if view.history else view.attacker])
    return [[opening, *(bouts[0] if bouts else [])], *bouts[1:]]


def ending(bout: Bout, names: Names) -> list[str]:
    """The take or the discard, then the draws."""
    sentences = [bout_sentence(bout, names[bout.defender])]
    if bout.shared:
        sentences.append(gettext("The last of the stock was shared equally."))
    return sentences + [draw_sentence(count, names[seat]) for seat, count in bout.draws]


def told(move: Move, table: Table, who: str | None) -> Markup:
    """What `who` does, with the cards as chips. A chip has no case, so a cover needs its "on"."""
    if move.verb is not Verb.BEAT:
        return move_sentence(move, not table, who, chip)
    sentence = gettext("%(who)s covers: %(move)s.") if who else gettext("You cover: %(move)s.")
    return Markup(sentence) % {"who": who, "move": move_label(move, table, chip)}


def _moves(moves: History, names: Names, name: CardNamer) -> list[str]:
    return [move_sentence(move, index == 0, names[seat], name) for index, (seat, move) in enumerate(moves)]
