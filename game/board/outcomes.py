"""What each press on a board leads to, worked out ahead so that the page can show it without asking.

A board opts in by putting `outcomes_for(board)` into its context as `outcomes`. The page then keeps half-made
moves to itself, and posts them with the next press: the view must read them with `PartialMove.posted`.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from game.board import talk
from game.board.buttons import Button, buttons_for
from game.board.cards import ShownCard
from game.board.layout import Board, Pair, drop_places, fullness, hand_for, pairs_for
from game.board.markup import cached, macro
from game.board.move_input import Action, NotAllowed, PartialMove, Press, advance
from game.board.scene import Scene
from game.engine.moves import Move, Verb

# A hand that can throw in many cards has thousands of half-made moves. Past these, a press asks the server.
MOST_HALF_MOVES = 64

Part = tuple[Any, ...]  # a macro of zones.jinja, and its arguments


def outcomes_for(board: Board, half_moves: bool = True, moves: bool = True) -> Markup | None:
    """Return the JSON that outcomes.js reads, or None if the board awaits no move.

    With `half_moves` false, raising and laying are sent to the server, as a clock may need.
    With `moves` false, the cards of a finished move stay in the hand until the answer comes.
    """
    scene = board.scene
    if not scene.open_moves or scene.offered:
        return None
    # The page reads the first parts from the board itself.
    own = [*_hand_parts(board.hand), *_table_parts(board.pairs, board.places)]
    parts = {part: number for number, part in enumerate(own)}
    added: list[str] = []

    def number(part: Part) -> int:
        if part not in parts:
            parts[part] = len(own) + len(added)
            added.append(_markup(*part))
        return parts[part]

    start = _name(scene.choice)
    choices, states = {start: scene.choice}, {}
    waiting = [start]
    for name in waiting:  # it grows, breadth first
        choice, state = choices[name], dict[str, Any]()
        hand, pairs, buttons = board.hand, board.pairs, board.buttons
        if name != start:
            begun = _begun(scene, choice)
            hand, pairs = hand_for(begun, board.display, board.why_not), pairs_for(begun)
            buttons, places = tuple(buttons_for(begun)), drop_places(begun)
            state = {
                "hand": list(map(number, _hand_parts(hand))),
                "table": list(map(number, _table_parts(pairs, places))),
                "fullness": fullness(len(pairs) + len(places)),
                "buttons": number(("buttons", buttons)),
                "status": talk.status(begun),
            }
        leads: dict[str, object] = {}
        for press in _presses(choice, hand, pairs, buttons):
            try:
                outcome = advance(scene.open_moves, choice, press, board.display.confirm)
            except NotAllowed:  # a half-made move that an old release stored; the server will answer
                continue
            if isinstance(outcome, Move):
                if moves and outcome.revealed:
                    leads[str(press)] = _landing(outcome, len(scene.view.table))
            elif half_moves and ((other := _name(outcome)) in choices or len(choices) <= MOST_HALF_MOVES):
                leads[str(press)] = other
                if other not in choices:
                    choices[other] = outcome
                    waiting.append(other)
        states[name] = state | {"leads": leads}
    text = json.dumps(
        {"start": start, "choices": states, "parts": added}, ensure_ascii=False, separators=(",", ":")
    )
    return Markup(text.replace("&", r"\u0026").replace("<", r"\u003c"))


def _name(choice: PartialMove) -> str:
    """Spell the fields that the page posts. The order of the laid cards is the page's to remember."""
    return f"{' '.join(map(str, sorted(choice.laid)))}/{choice.raised or ''}/{choice.armed or ''}"


def _begun(scene: Scene, choice: PartialMove) -> Scene:
    advice = scene.advice if scene.advice and choice.leads_to(scene.advice) else None
    return replace(scene, choice=choice, advice=advice)


def _presses(
    choice: PartialMove, hand: list[ShownCard | None], pairs: list[Pair], buttons: tuple[Button, ...]
) -> Iterator[Press]:
    """Yield the presses that make or change a move, drops included."""
    for shown in (*hand, *(pair.attack for pair in pairs)):
        if shown and shown.press and shown.enabled and not shown.why:
            yield shown.press
            if shown.press.action is Action.CARD:
                yield from (Press(Action.CARD, (shown.card, target)) for target in shown.covers)
                yield from [Press(Action.TRANSFER, (shown.card,))] * shown.transfers
                yield from [Press(Action.SHOW, (shown.card,))] * shown.shows
    # Of several laid cards "Take back" takes the last, and only the page knows which that was.
    skipped = (Action.HINT, Action.UNDO) if len(choice.laid) > 1 and not choice.armed else (Action.HINT,)
    yield from (button.press for button in buttons if button.enabled and button.press.action not in skipped)


def _landing(move: Move, pairs: int) -> dict[str, Any]:
    """Say where a finished move's cards go. A shown trump lies on the table until the answer comes."""
    cards = list(map(str, move.revealed))
    if move.verb is Verb.BEAT:
        return {"cards": cards, "onto": str(move.cards[0]), "fullness": fullness(pairs)}
    return {"cards": cards, "fullness": fullness(pairs + len(cards))}


def _hand_parts(hand: list[ShownCard | None]) -> list[Part]:
    return [("hand_card", shown) for shown in hand]


def _table_parts(pairs: list[Pair], places: tuple[Verb, ...]) -> list[Part]:
    return [*(("pair", pair) for pair in pairs), *(("drop_place", verb) for verb in places)]


@cached
def _markup(name: str, *arguments: object) -> str:
    lines = macro(name, *arguments, template="board/zones.jinja").splitlines()
    return " ".join(str(line).strip() for line in lines).strip()
