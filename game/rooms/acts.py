"""From a posted form to the acts that it stands for."""

from game.board.move_input import parse_press
from game.board.notices import Refused
from game.rooms import membership, names, store
from game.rooms.state import events
from game.rooms.state.dealing import CUT_LIMIT
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Mark
from game.throttling import limits
from game.visitors.request import Request


def posted(request: Request, code: str, token: str) -> list[events.Act]:
    """Raises Refused. Whatever a person presses, they are back at the table."""
    visit = events.Visit(token, bool(request.htmx), deliberate=True)
    try:
        match request.POST.get("do", "").split():
            case ["join"]:
                return [_join(request, code, token)]
            case ["leave"]:
                return [events.Leave(token)]
            case ["back"]:
                return [visit]
            case words:
                return [visit, _act(request, token, words)]
    except ValueError:
        raise Refused(Refusal.MALFORMED) from None


def _act(request: Request, token: str, words: list[str]) -> events.Act:
    match words:
        case ["sit"]:
            return events.Sit(token, _cut(request))
        case ["start"]:
            return events.Start(token, _mark(request).deal, _cut(request))
        case ["again"]:
            return events.Again(token, _mark(request).deal, _cut(request))
        case ["seats", count]:
            return events.Resize(token, int(count))
        case ["move", number, seat]:
            return events.Reseat(token, int(number), int(seat))
        case ["remove", number]:
            return events.Remove(token, int(number))
        case ["stand-in", seat]:
            return events.StandIn(token, int(seat))
        case ["mute" | "unmute" as word]:
            return events.Mute(token, word == "mute")
        case ["say", phrase]:
            if not limits.allow(request, "phrases"):
                raise Refused(Refusal.TOO_MANY_PHRASES, status=429)
            return events.Say(token, phrase)
    press = parse_press(" ".join(words))
    return events.Play(token, _mark(request), press, request.visitor.confirm)


def _join(request: Request, code: str, token: str) -> events.Join:
    name, cut = names.cleaned(request.POST.get("name", "")), _cut(request)
    if not store.update(code, request=request).room.person(token):
        token = membership.enrol(request, name, "names")
    return events.Join(token, name, cut, bool(request.htmx))


def _mark(request: Request) -> Mark:
    try:
        deal, moves, presses = map(int, request.POST.get("position", "").split("."))
    except ValueError:
        raise Refused(Refusal.STALE) from None
    return Mark(deal, moves, presses)


def _cut(request: Request) -> str:
    cut = request.POST.get("cut", "")
    if len(cut) > CUT_LIMIT or "/" in cut:
        raise Refused(Refusal.BAD_CUT, status=400)
    return cut
