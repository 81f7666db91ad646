"""A game's log: the public moves of each bout, as sentences."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from django.utils.translation import get_language, gettext
from markupsafe import Markup

from game.board.markup import cached, chip
from game.board.scene import Names
from game.board.wording import (
    CardNamer,
    bout_sentence,
    card_name,
    draw_sentence,
    gender_of,
    join_words,
    lead_sentence,
    move_label,
    move_sentence,
    out_sentence,
)
from game.engine.bout import Bout, History, Table
from game.engine.moves import PASS, Move, Verb
from game.engine.seat_view import SeatView

RECENT_BOUTS = 4
_move_sentence = cached(move_sentence)  # each board of a bout repeats its moves


def current_moves(view: SeatView) -> History:
    return view.history[view.bouts[-1].end if view.bouts else 0 :]


def game_log(
    view: SeatView, names: Names, name: CardNamer = card_name, against_durak: bool = False
) -> list[list[str]]:
    """Return a list of sentences for each bout so far."""
    bouts = [sentences_for(bout.moves, names, name) + ending(bout, names) for bout in view.bouts]
    if moves := current_moves(view):
        bouts.append(sentences_for(moves, names, name))
    return [[opening(view, names, against_durak), *(bouts[0] if bouts else [])], *bouts[1:]]


def recent_bouts(view: SeatView, names: Names) -> list[tuple[int, Sequence[str]]]:
    """Return the last few bouts, newest first, each with its number."""
    bouts: list[tuple[History, Bout | None]] = [(bout.moves, bout) for bout in view.bouts[-RECENT_BOUTS:]]
    if moves := current_moves(view):
        bouts.append((moves, None))
    count, wording = len(view.bouts) + bool(moves), (get_language(), *map(gender_of, names))
    latest = enumerate(reversed(bouts[-RECENT_BOUTS:]))
    return [(count - back, _sentences(moves, bout, tuple(names), wording)) for back, (moves, bout) in latest]


# Every board repeats these bouts. `wording` only keeps apart what reads differently.
@lru_cache(maxsize=1024)
def _sentences(moves: History, bout: Bout | None, names: Names, wording: object) -> Sequence[str]:
    return sentences_for(moves, names, chip) + ([bout_sentence(bout, names[bout.defender])] if bout else [])


def opening(view: SeatView, names: Names, against_durak: bool = False) -> str:
    leader = names[view.history[0][0] if view.history else view.attacker]
    return lead_sentence(view.lead, leader, len(names), against_durak)


def ending(bout: Bout, names: Names) -> list[str]:
    """Describe the end of a bout: the take or the discard, the draws, and who went out."""
    sentences = [bout_sentence(bout, names[bout.defender])]
    if bout.shared:
        sentences.append(gettext("The last of the stock was shared equally."))
    sentences += [draw_sentence(count, names[seat]) for seat, count in bout.draws]
    return sentences + [out_sentence(names[seat]) for seat in bout.out if len(names) > 2]


def chip_sentence(move: Move, table: Table, who: str | None) -> Markup:
    """Describe a move with its cards as chips. Chips have no grammatical case, so a cover is reworded."""
    if move.verb is not Verb.BEAT:
        return move_sentence(move, not table, who, chip)
    sentence = gettext("%(who)s covers: %(move)s.") if who else gettext("You cover: %(move)s.")
    return Markup(sentence) % {"who": who, "move": move_label(move, table, chip)}


def sentences_for(moves: History, names: Names, name: CardNamer = card_name, leads: bool = True) -> list[str]:
    """Describe each move, joining consecutive passes. With `leads`, the first move opens a bout."""
    sentences: list[str] = []
    for move, same in groupby(moves, key=lambda made: made[1]):
        movers = [names[seat] for seat, _move in same]
        if move == PASS and len(movers) > 1:
            who = join_words([mover or gettext("you") for mover in movers])
            sentences.append(Markup(gettext("Nothing is thrown in by %(who)s.")) % {"who": who})
        else:
            sentences.append(_move_sentence(move, leads and not sentences, movers[0], name))
    return sentences
