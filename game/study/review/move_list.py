"""The list of a game's moves. It may have hundreds, so it is drawn with Jinja, from labels made once."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language
from markupsafe import Markup

from game.board.markup import chip
from game.board.wording import move_label
from game.coach.decisions import Decision, Verdict
from game.engine.bout import Table
from game.engine.moves import Move
from game.engine.record import Record
from game.study.review.viewer import Place
from game.study.review.wording import VERDICT_NAMES, VERDICT_SIGNS


class Entry(NamedTuple):
    at: int
    bout: int
    own: bool
    label: Markup
    verdict: Verdict | None


def move_list(record: Record, place: Place, decisions: Mapping[int, Decision]) -> Markup:
    language = get_language()
    entries = [
        Entry(
            at,
            len(position.bouts),
            position.turn == place.seat,
            _label(move, () if move.cards else position.table, language),
            decisions[at].verdict if at in decisions else None,
        )
        for at, (position, move) in enumerate(zip(record.positions, record.moves, strict=False))
    ]
    context = {
        "bouts": [list(bout) for _, bout in groupby(entries, key=lambda entry: entry.bout)],
        "options": place.options,
        "names": {verdict: str(name) for verdict, name in VERDICT_NAMES.items()},
        "signs": VERDICT_SIGNS,
    }
    return Markup(render_to_string("study/review/moves.jinja", context, using="jinja2"))


@lru_cache(maxsize=4096)
def _label(move: Move, table: Table, language: str) -> Markup:
    """Only a move without cards is named by its table. `language` is a part of the cache's key."""
    return move_label(move, table, chip)
