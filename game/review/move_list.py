"""The list of a game's moves. It may have hundreds, so it is drawn with Jinja, from labels made once."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language, pgettext
from markupsafe import Markup

from game.board.markup import chip
from game.board.wording import move_label, out_sentence
from game.coach.decisions import Decision, Verdict
from game.coach.timeline import is_decision
from game.engine.bout import Table
from game.engine.moves import PASS, Move
from game.engine.record import Record
from game.review.place import Place
from game.review.wording import VERDICT_NAMES, VERDICT_SIGNS


class Entry(NamedTuple):
    at: int
    bout: int
    own: bool
    who: str  # nobody for the passes of several seats
    label: Markup
    verdict: Verdict | None


def move_list(
    record: Record, place: Place, decisions: Mapping[int, Decision], names: Sequence[str]
) -> Markup:
    entries = list(_entries(record, place.seat, decisions, names))
    out = [bout.out if len(names) > 2 else () for bout in record.positions[-1].bouts]
    context = {
        "bouts": [list(bout) for _, bout in groupby(entries, key=lambda entry: entry.bout)],
        "gone": [[out_sentence(None if one == place.seat else names[one]) for one in seats] for seats in out],
        "named": len(names) > 2,
        "options": place.options,
        "names": {verdict: str(name) for verdict, name in VERDICT_NAMES.items()},
        "signs": VERDICT_SIGNS,
    }
    return Markup(render_to_string("review/moves.jinja", context, using="jinja2"))


def _entries(
    record: Record, seat: int, decisions: Mapping[int, Decision], names: Sequence[str]
) -> Iterator[Entry]:
    """Passes in a row are listed as one, the last. Those that the seat chose to make stand alone."""
    language, positions, moves = get_language(), record.positions, record.moves
    passing = Markup(pgettext("a move that leaves the bout open", "pass"))
    idle = [move == PASS and not is_decision(positions[at], seat) for at, move in enumerate(moves)]
    for at, (position, move) in enumerate(zip(positions, moves, strict=False)):
        if idle[at] and at + 1 < len(moves) and idle[at + 1]:
            continue
        several = idle[at] and idle[at - 1]
        # At a larger table only the last to pass says "done".
        midway = move == PASS and len(names) > 2 and positions[at + 1].table
        yield Entry(
            at,
            len(position.bouts),
            position.turn == seat and not several,
            "" if several else names[position.turn],
            passing if midway else _label(move, () if move.cards else position.table, language),
            decisions[at].shown_verdict if at in decisions else None,
        )


@lru_cache(maxsize=4096)
def _label(move: Move, table: Table, language: str) -> Markup:
    """Only a move without cards is named by its table. `language` is a part of the cache's key."""
    return move_label(move, table, chip)
