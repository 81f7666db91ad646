"""Putting a room's finished game into its players' histories."""

from game.progress.history import record_game
from game.progress.models import Player
from game.rooms.players import company
from game.rooms.state.room import Room


def record_finished(code: str, room: Room) -> None:
    """Store the game that has just ended in this room. Whoever left before its end has still played it."""
    assert room.game
    players = [
        Player(visitor_id=owner, name=room.players[seat].name if seat in room.players else "")
        if owner
        else Player(level=room.setup.level, face=shown.face)
        for seat, (owner, shown) in enumerate(zip(room.game.owners, company(room, None), strict=True))
    ]
    record_game(room.game.record, "room", players, room=code)
