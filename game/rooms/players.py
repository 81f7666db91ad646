"""Who sits in each seat, as one reader sees them."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.board.scene import Player
from game.board.wording import COMPUTER_NAMES, computer_note
from game.rooms import names
from game.rooms.state.phrases import PHRASES
from game.rooms.state.room import STAND_IN, Person, Room


def company(room: Room, reader: Person | None) -> list[Player]:
    """By seat: the players of this game, or in the lobby those of the next."""
    people = room.players if room.game else room.sitters
    players = _around(room, people, room.setup.rules.seats, reader)
    if room.game and room.setup.rules.teams and room.seat_of(reader) is None:
        return [_with_team(player, seat) for seat, player in enumerate(players)]
    return players


def names_of_finished(room: Room, numbers: tuple[int | None, ...]) -> dict[int, str]:
    """By seat. Whoever has left the room has taken their name away."""
    people = {numbers.index(one.number): one for one in room.people if one.number in numbers}
    players = enumerate(_around(room, people, len(numbers), None))
    return {seat: player.name for seat, player in players if seat in people or numbers[seat] is None}


def _around(room: Room, people: dict[int, Person], seats: int, reader: Person | None) -> list[Player]:
    labels = names.labels(room)
    taken = {names.likeness(label) for label, _initial in labels.values()}
    faces = list(COMPUTER_NAMES)
    players = []
    for seat in range(seats):
        if person := people.get(seat):
            players.append(_player(person, seat, labels[person.number], reader))
            continue
        face = faces[(seat - 1) % len(faces)]
        name = str(COMPUTER_NAMES[face])
        while names.likeness(name) in taken:
            name = _("Bot %(name)s") % {"name": name}
        taken.add(names.likeness(name))
        players.append(
            Player(name, face, computer_note(room.setup.level), tag=pgettext("on a portrait", "bot"))
        )
    return players


def _with_team(player: Player, seat: int) -> Player:
    """A watcher has no partners to be shown."""
    team = _("team %(number)s") % {"number": seat % 2 + 1}
    return player._replace(note=", ".join(filter(None, (player.note, team))))


def _player(person: Person, seat: int, label: tuple[str, str], reader: Person | None) -> Player:
    name, initial = label
    note = tag = ""
    if person.stand_in:
        note, tag = computer_note(STAND_IN), pgettext("on a portrait", "bot")
    elif person.away:
        note, tag = _("away"), pgettext("on a portrait", "away")
    heard = person.phrase and not (reader and reader.muted)
    phrase = str(PHRASES.get(person.phrase, "")) if heard else ""
    return Player(name, f"tint-{seat}", note, initial, tag, person.away, phrase)
