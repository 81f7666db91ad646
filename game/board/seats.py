"""The other players' seats as the reader sees them, and the standings after the game."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.board.cards import ShownCard, face_up
from game.board.game_log import current_moves
from game.board.scene import Display, Player, Scene, State
from game.board.wording import card_count
from game.engine.bout import pogony
from game.engine.cards import Card
from game.engine.moves import PASS, TAKE, Verb
from game.engine.seating import clockwise, side_of


class Seat(NamedTuple):
    number: int
    player: Player
    held: int
    faces: tuple[ShownCard, ...]  # those of the cards that are shown
    part: str  # "leads", "defends", "takes", "out", "durak" or nothing
    part_in_words: str
    team: str  # "partner" or "rival", where there are teams
    team_in_words: str  # shown while the seat has no part
    to_move: bool
    says: str
    pogony: bool

    @property
    def label(self) -> str:
        teams = {"partner": _("your partner"), "rival": _("the other team")} if self.team else {}
        notes = (self.player.note, teams.get(self.team), self.part_in_words)
        about = f" ({'; '.join(filter(None, notes))})" if any(notes) else ""
        return f"{self.player.name}{about}: {card_count(self.held)}"


def others(scene: Scene, display: Display, on_table: list[Card]) -> list[Seat]:
    """Return the other seats, clockwise from the reader, less the cards that are drawn `on_table`."""
    seats = clockwise(max(scene.view.seat, 0), len(scene.players))
    return [_seat(scene, display, seat, on_table) for seat in seats if seat != scene.view.seat]


def own_seat(scene: Scene) -> Seat:
    return _seat(scene, Display(), scene.view.seat, [])


def standings(scene: Scene) -> list[Seat]:
    """Return every seat in the order of going out, with the losers last."""
    view = scene.view
    order = [seat for together in view.out for seat in together]
    order += [seat for seat in clockwise(view.seat, len(scene.players)) if seat not in order]
    order.sort(key=lambda seat: seat in (view.losers or ()))
    return [_seat(scene, Display(), seat, []) for seat in order]


def _seat(scene: Scene, display: Display, seat: int, on_table: list[Card]) -> Seat:
    view, part = scene.view, _part(scene, seat)
    faces = scene.revealed[seat] if seat in scene.revealed else _remembered(scene, display, seat)
    ours = seat in side_of(view.rules, view.seat)
    return Seat(
        number=seat,
        player=scene.players[seat],
        held=view.counts[seat] - (len(view.shown[seat].intersection(on_table)) if on_table else 0),
        faces=tuple(face_up(faces.difference(on_table), view.trump.suit, display.sort)),
        part=part,
        part_in_words=_in_words(scene, seat, part),
        team="" if not view.rules.teams or scene.watching else "partner" if ours else "rival",
        team_in_words=_team_in_words(scene, seat, ours),
        to_move=scene.waiting and not scene.lingering and view.turn == seat,
        says=scene.players[seat].phrase or _says(scene, seat),
        pogony=part == "durak" and wears_pogony(scene, seat),
    )


def _team_in_words(scene: Scene, seat: int, ours: bool) -> str:
    if scene.view.rules.teams and scene.watching:
        return _("team %(number)s") % {"number": seat % 2 + 1}
    return _("partner") if ours else ""


def wears_pogony(scene: Scene, seat: int) -> bool:
    bouts = scene.view.bouts
    return scene.resigned is None and bool(bouts) and bouts[-1].defender == seat and bool(pogony(bouts[-1]))


def _remembered(scene: Scene, display: Display, seat: int) -> frozenset[Card]:
    """Return the cards that the seat was seen to pick up, or has shown. Deductions are left to the player."""
    view = scene.view
    if display.show_known:
        return view.shown[seat] & {view.trump}.union(*(move.revealed for _mover, move in view.history))
    # A shown trump stays face up through its bout. So does the dealer's last card, if no stock lies on it.
    held_up = {move.cards[0] for _mover, move in current_moves(view) if move.verb is Verb.SHOW}
    dealers = set() if view.stock or view.bouts or scene.one_on_one else {view.trump}
    return view.shown[seat] & (held_up | dealers)


def _part(scene: Scene, seat: int) -> str:
    view = scene.view
    if seat in (view.losers or ()):
        return "durak"
    if not scene.one_on_one and any(seat in together for together in view.out):
        return "out"
    if scene.state in (State.OVER, State.REDEAL):
        return ""
    return {view.attacker: "leads", view.defender: "takes" if view.taking else "defends"}.get(seat, "")


def _in_words(scene: Scene, seat: int, part: str) -> str:
    match part:
        case "leads":
            return pgettext("a seat's part", "leading")
        case "defends":
            return pgettext("a seat's part", "defending")
        case "takes":
            return pgettext("a seat's part", "taking")
        case "durak":
            return pgettext("a seat's part", "the durak")
        case "out" if scene.view.rules.teams:  # a team wins as one, so its seats have no places
            return pgettext("a seat's part", "won") if scene.view.losers else pgettext("a seat's part", "out")
        case "out":
            out = scene.view.out
            ahead = sum(map(len, out[: next(index for index, group in enumerate(out) if seat in group)]))
            return _("place %(number)s") % {"number": ahead + 1}
    return ""


def _says(scene: Scene, seat: int) -> str:
    """Return the seat's speech bubble: what a player would have said with their latest move."""
    view = scene.view
    if not view.history or scene.state is State.OVER:
        return ""
    moves = current_moves(view)
    if not moves:
        closed = view.history[-1] == (seat, PASS) and not view.bouts[-1].taken
        return pgettext("said aloud", "Done") if closed else ""
    if (seat, TAKE) in moves:
        return pgettext("said aloud", "I take")
    if moves[-1][0] == seat and moves[-1][1].verb is Verb.TRANSFER:
        return pgettext("said aloud", "Transfer!")
    if moves[-1][0] == seat and moves[-1][1].verb is Verb.SHOW:
        return pgettext("said aloud", "Travel pass!")
    last_cover = max(
        (index for index, (_seat, move) in enumerate(moves) if move.verb is Verb.BEAT), default=0
    )
    return (
        pgettext("said aloud", "Pass") if not scene.one_on_one and (seat, PASS) in moves[last_cover:] else ""
    )
