"""The form for a room's rules, and the commands that its board's buttons post."""

from django import forms
from django.utils.translation import gettext_lazy as _

from game.board.cast import PEOPLE_FACES
from game.board.match import MATCH_LENGTHS
from game.board.move_input import PartialMove, parse_press
from game.board.notices import Refused
from game.board.table_form import TableForm
from game.rooms import membership, names, store
from game.rooms.state import events
from game.rooms.state.dealing import CUT_LIMIT
from game.rooms.state.room import PositionId, Refusal, Setup
from game.throttling import limits
from game.visitors.request import Request


class RoomForm(TableForm):
    clock = forms.TypedChoiceField(
        label=_("Time for a move"),
        choices=[(0, _("No clock")), (15, _("15 seconds")), (30, _("30 seconds"))],
        coerce=int,
        required=False,
    )

    @property
    def setup(self) -> Setup:
        chosen = self.cleaned_data
        return Setup(
            self.rules, chosen["level"], chosen["clock"] or 0, chosen["match"] or 0, chosen["against_durak"]
        )


def parse_commands(request: Request, code: str) -> list[events.Command]:
    """Read the pressed button. Any press also brings its person back to the table. Raises Refused."""
    visitor_id = request.visitor.pk
    visit = events.Visit(visitor_id, bool(request.htmx), deliberate=True)
    try:
        match request.POST.get("do", "").split():
            case ["join"]:
                return [_join(request, code, visitor_id)]
            case ["leave"]:
                return [events.Leave(visitor_id, presses=_presses(request))]
            case ["back"]:
                return [visit]
            case ["begin"]:
                return [visit, *_begun(request, visitor_id)]
            case ["say" | "mute" | "unmute", *_] as words:  # the laid cards stay on the table meanwhile
                return [visit, *_begun(request, visitor_id), _command(request, visitor_id, words)]
            case words:
                return [visit, _command(request, visitor_id, words)]
    except ValueError:
        raise Refused(Refusal.MALFORMED) from None


def _command(request: Request, visitor_id: str, words: list[str]) -> events.Command:
    match words:
        case ["sit"]:
            return events.Sit(visitor_id, _cut(request))
        case ["start"]:
            return events.Start(visitor_id, _position(request).deal, _cut(request))
        case ["again"]:
            return events.Again(visitor_id, _position(request).deal, _cut(request))
        case ["seats", count]:
            return events.Resize(visitor_id, int(count), presses=_presses(request))
        case ["match", length] if int(length) in MATCH_LENGTHS:
            return events.SetMatch(visitor_id, int(length), presses=_presses(request))
        case ["move", number, seat]:
            return events.Reseat(visitor_id, int(number), int(seat))
        case ["remove", number]:
            return events.Remove(visitor_id, int(number), presses=_presses(request))
        case ["block", number]:
            return events.Block(visitor_id, int(number), presses=_presses(request))
        case ["unseat", number]:
            return events.Unseat(visitor_id, int(number))
        case ["cancel"]:
            return events.Cancel(visitor_id)
        case ["face", face] if face in PEOPLE_FACES:
            return events.ChooseFace(visitor_id, face)
        case ["stand-in", seat]:
            return events.StandIn(visitor_id, int(seat))
        case ["mute" | "unmute" as word]:
            return events.Mute(visitor_id, word == "mute")
        case ["say", phrase]:
            if not limits.allow(request, "phrases"):
                raise Refused(Refusal.TOO_MANY_PHRASES, status=429)
            return events.Say(visitor_id, phrase)
    press = parse_press(" ".join(words))
    begun = PartialMove.posted(request.POST)
    return events.Play(visitor_id, _position(request), press, request.visitor.confirm, begun)


def _begun(request: Request, visitor_id: str) -> list[events.Begin]:
    begun = PartialMove.posted(request.POST)
    return [events.Begin(visitor_id, _position(request), begun)] if begun else []


def _join(request: Request, code: str, visitor_id: str) -> events.Join:
    name, cut = names.clean(request.POST.get("name", "")), _cut(request)
    room = store.update(code, request=request).room
    if not room.person(visitor_id) and not room.among_strangers:
        visitor_id = membership.admit(request, name, "names")
    return events.Join(visitor_id, name, request.visitor.face, cut, bool(request.htmx))


def _position(request: Request) -> PositionId:
    try:
        deal, moves, presses = map(int, request.POST.get("position", "").split("."))
    except ValueError:
        raise Refused(Refusal.STALE) from None
    return PositionId(deal, moves, presses)


def _presses(request: Request) -> int | None:
    return _position(request).presses if request.POST.get("position") else None


def _cut(request: Request) -> str:
    cut = request.POST.get("cut", "")
    if len(cut) > CUT_LIMIT or "/" in cut:
        raise Refused(Refusal.BAD_CUT, status=400)
    return cut
