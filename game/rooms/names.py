"""People's names: made plain as they come in, and told apart as they are shown."""

import re
import unicodedata
from itertools import count
from typing import NamedTuple

from django.utils.translation import gettext

from game.board.notices import Refused
from game.board.wording import COMPUTER_NAMES
from game.rooms.state.room import Refusal, Room

LONGEST = 20  # characters
_MOST_MARKS = 2  # accents on one letter; a tall stack would reach over the next line
_BLANKS = re.compile("[\\s\u115f\u1160\u2800\u3164\uffa0]+")  # with the letters that are drawn as nothing
_LOOKALIKES = str.maketrans("abcehkmoptxyё", "авсенкмортхуе")
_COMPUTER = re.compile(r"комп.ютер|computer|^(бот|bot|вы|you)\b")


class Label(NamedTuple):
    name: str
    initial: str


def clean(text: str) -> str:
    """Make a name plain text. Raises Refused if it is too long. An empty one is shown as «Игрок»."""
    kept: list[str] = []
    marks = 0
    for character in _BLANKS.sub(" ", unicodedata.normalize("NFC", text[: 20 * LONGEST])):
        category = unicodedata.category(character)
        marks = marks + 1 if category.startswith("M") else 0 if not category.startswith("C") else marks
        # Controls turn text round or hide in it. A character unknown to this Python may be a new emoji.
        if category not in ("Cc", "Cf", "Cs", "Co") and marks <= _MOST_MARKS:
            kept.append(character)
    name = " ".join("".join(kept).split())
    if len(name) > LONGEST:
        raise Refused(Refusal.LONG_NAME, status=400)
    return (
        name if any(not unicodedata.category(character).startswith(("M", "Z")) for character in name) else ""
    )


def labels(room: Room) -> dict[int, Label]:
    """Give each person, by number, a name that nobody else here has. A newcomer changes no player's."""
    taken: set[str] = set()
    found = {}
    owners = {owner.number: owner.name for owner in room.owners.values()}
    others = {person.number: person.name for person in room.people if person.number not in owners}
    for number, given in (*sorted(owners.items()), *sorted(others.items())):
        name = given or gettext("Player")
        initial = next((character for character in name if character.isalnum()), name[0]).upper()[0]
        if _COMPUTER.search(name.casefold()):
            name = gettext("Player “%(name)s”") % {"name": name}
        suffix = next(n for n in count(1) if likeness(f"{name} {n}" if n > 1 else name) not in taken)
        label = f"{name} {suffix}" if suffix > 1 else name
        taken.add(likeness(label))
        if any(unicodedata.bidirectional(character) in ("R", "AL") for character in label):
            label = f"\N{FIRST STRONG ISOLATE}{label}\N{POP DIRECTIONAL ISOLATE}"
        found[number] = Label(label, f"{initial}{suffix}" if suffix > 1 else initial)
    return found


def computer_face(seat: int) -> str:
    return list(COMPUTER_NAMES)[(seat - 1) % len(COMPUTER_NAMES)]


def likeness(name: str) -> str:
    """Return a key that is the same for names that look the same, such as «Маша» with a Latin M."""
    return unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES)
