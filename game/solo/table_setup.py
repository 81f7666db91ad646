"""What the form for a new table shows."""

from typing import Any

from game.ai import Level
from game.board.scene import State
from game.board.table_form import PRESETS, USUAL_RULES, TableForm
from game.solo.opponents import players_at
from game.solo.solo_game import VISITOR, SoloGame
from game.visitors.models import Visitor


def setup_context(visitor: Visitor, game: SoloGame | None, form: TableForm | None = None) -> dict[str, Any]:
    """Return the form's context. It opens on the last table, or else on the usual one."""
    rules, level = (game.record.rules, game.level) if game else (USUAL_RULES, Level(visitor.level))
    others = {"match": game.match, "against_durak": game.against_durak} if game else {"match": 0}
    return {
        "form": form or TableForm.showing(rules, level, **others),
        "presets": [
            {"name": name, "label": label, "players": players_at(choices["seats"], VISITOR, level)}
            for name, (label, choices) in PRESETS.items()
        ],
        "game": game,
        "gives_up": game is not None and can_be_lost(game),
    }


def can_be_lost(game: SoloGame) -> bool:
    return game.state is not State.OVER and not game.is_out
