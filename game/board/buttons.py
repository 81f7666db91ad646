"""The row of buttons under the hand. Each names the move that it will make."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.board.move_input import Action, Press, can_show, can_transfer, intended, targets
from game.board.scene import Scene, State
from game.engine.bout import uncovered
from game.engine.moves import PASS, TAKE, Move, Verb
from game.engine.seating import is_out

_SPOTS = ("first", "second", "last")  # for the uses of a raised card


class Button(NamedTuple):
    press: Press
    label: str
    place: str  # its fixed spot in the row
    enabled: bool = True
    marks: str = ""  # CSS classes


def buttons_for(scene: Scene) -> list[Button]:
    if scene.resigning:
        return [
            Button(Press(Action.RESIGN), _("Yes, resign"), "left", marks="danger"),
            Button(Press(Action.UNDO), _("Play on"), "right", marks="primary"),
        ]
    if scene.state is State.REDEAL:
        return [
            Button(Press(Action.REDEAL), _("Redeal"), "left"),
            Button(Press(Action.KEEP), _("Keep hand"), "right", marks="primary"),
        ]
    if scene.state is State.OVER or scene.watching:
        return []
    middle = _middle(scene)
    # A phone has room for three words, so a raised trump's third use takes the spot of "Take".
    return [*_corner(scene), *middle, *(_last(scene) if len(middle) < len(_SPOTS) else ())]


def marks_for(scene: Scene, press: Press, advised: bool, primary: bool = False) -> str:
    marks = {"primary": primary, "armed": scene.choice.armed == press, "advised": advised}
    return " ".join(mark for mark, on in marks.items() if on)


def _corner(scene: Scene) -> list[Button]:
    if scene.choice.begun or scene.offered:
        return [Button(Press(Action.UNDO), _("Take back"), "corner")]
    return [Button(Press(Action.HINT), _("Hint"), "corner", len(scene.open_moves) > 1)] if scene.hints else []


def _middle(scene: Scene) -> list[Button]:
    if scene.state is State.OTHERS:
        return [Button(Press(Action.CONTINUE), _("Go on"), "middle", marks="primary automatic")]

    def button(press: Press, move: Move, place: str) -> Button:
        labels = {
            Verb.ATTACK: _("Play"),
            Verb.BEAT: _("Cover"),
            Verb.TRANSFER: _("Transfer"),
            Verb.SHOW: _("Show"),
        }
        return Button(
            press, labels[move.verb], place, marks=marks_for(scene, press, scene.advice == move, primary=True)
        )

    legal, raised = scene.open_moves, scene.choice.raised
    move = intended(legal, scene.choice)
    if raised and (can_transfer(legal, raised) or can_show(legal, raised)):
        uses, advice = [], scene.advice
        if covered := targets(legal, raised):
            cover = move or Move(Verb.BEAT, (covered[0], raised))
            uses.append(button(Press(Action.TARGET, cover.cards[:1]), cover, "first"))
        if can_transfer(legal, raised):
            transfer = advice if advice and advice.verb is Verb.TRANSFER else Move(Verb.TRANSFER, (raised,))
            uses.append(button(Press(Action.TRANSFER), transfer, "second"))
        if can_show(legal, raised):
            spot = next(spot for spot in _SPOTS if all(use.place != spot for use in uses))
            show = button(Press(Action.SHOW), Move(Verb.SHOW, (raised,)), spot if uses else "middle")
            uses.insert(_SPOTS.index(spot), show)  # the keys go through them in the order seen
        return uses
    if move is None or not move.laid:
        return []
    press = Press(Action.TARGET, move.cards[:1]) if move.verb is Verb.BEAT else Press(Action.CONFIRM)
    return [button(press, move, "middle")]


def _last(scene: Scene) -> list[Button]:
    view = scene.view
    if is_out(view.out, view.seat):
        skip = Button(Press(Action.SKIP), _("To the result"), "last", marks="primary")
        return [] if scene.state is State.WAITING else [skip]
    if view.seat == view.defender:
        press, label, move = Press(Action.TAKE), _("Take"), TAKE
    else:
        press, label, move = Press(Action.PASS), _("Pass") if uncovered(view.table) else _("Done"), PASS
    enabled = move in scene.open_moves and not (move == PASS and scene.choice.laid)
    marks = marks_for(scene, press, scene.advice == move, primary=scene.open_moves == (move,))
    return [Button(press, label, "last", enabled, marks)]
