"""What other pages show of reviews."""

from typing import Any

from django import template
from django.template.context import Context

from game.board.wording import LEVEL_NAMES, VARIANT_NAMES
from game.engine.link import link_of
from game.engine.variants import variant_of
from game.solo import store
from game.solo.sitting import VISITOR

register = template.Library()


@register.simple_tag(takes_context=True)
def recent_games(context: Context) -> list[dict[str, Any]]:
    return [
        {
            "link": link_of(game.record),
            "result": {VISITOR: "won", "draw": "draw"}.get(game.record.replay().result, "lost"),
            "variant": VARIANT_NAMES[variant_of(game.record.rules)],
            "level": LEVEL_NAMES[game.level],
            "hints": game.hints,
            "finished_at": game.finished_at,
        }
        for game in store.finished_games(context["request"].session)
    ]
