"""The row of buttons under the hand."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.board.laying import Action, Choice, Press, can_transfer, targets
from game.board.scene import Scene, State
from game.engine.bout import uncovered
from game.engine.moves import PASS, TAKE, Verb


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
    return [] if scene.state is State.OVER else [_corner(scene), *_middle(scene), _last(scene)]


def marks_for(scene: Scene, press: Press, advised: bool, primary: bool = False) -> str:
    marks = {"primary": primary, "armed": scene.choice.armed == press, "advised": advised}
    return " ".join(mark for mark, on in marks.items() if on)


def _corner(scene: Scene) -> Button:
    if scene.choice == Choice():
        return Button(Press(Action.HINT), _("Hint"), "corner", len(scene.open_moves) > 1)
    return Button(Press(Action.UNDO), _("Take back"), "corner")


def _middle(scene: Scene) -> list[Button]:
    laid, raised, advice = scene.choice.laid, scene.choice.raised, scene.advice

    def button(press: Press, label: str, place: str, advised: bool, enabled: bool = True) -> Button:
        return Button(press, label, place, enabled, marks_for(scene, press, advised, primary=True))

    if can_transfer(scene.open_moves, raised):
        cover = Press(Action.TARGET, tuple(targets(scene.open_moves, raised)[:1]))
        verb = advice and advice.verb
        return [
            button(cover, _("Cover"), "first", verb is Verb.BEAT),
            button(Press(Action.TRANSFER), _("Transfer"), "second", verb is Verb.TRANSFER),
        ]
    all_laid = advice is not None and bool(laid) and set(laid) == set(advice.cards)
    confirm = button(Press(Action.CONFIRM), _("Play"), "middle", all_laid, bool(laid))
    if scene.state is State.COMPUTER:
        return [Button(Press(Action.CONTINUE), _("Go on"), "middle", marks="primary automatic"), confirm]
    return [confirm]


def _last(scene: Scene) -> Button:
    view = scene.view
    if view.seat != view.attacker:
        press, label, move = Press(Action.TAKE), _("Take"), TAKE
    else:
        press, label, move = Press(Action.PASS), _("Pass") if uncovered(view.table) else _("Done"), PASS
    enabled = move in scene.open_moves and not (move == PASS and scene.choice.laid)
    marks = marks_for(scene, press, scene.advice == move, primary=scene.open_moves == (move,))
    return Button(press, label, "last", enabled, marks)
