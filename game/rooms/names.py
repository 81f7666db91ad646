"""People's names: made plain as they come in, and told apart as they are shown."""

import re
import unicodedata
from itertools import count

from django.utils.translation import gettext

from game.board.notices import Refused
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Room

LONGEST = 20  # characters
_MOST_MARKS = 2  # accents on one letter; a tall stack would reach over the next line
_BLANKS = re.compile("[\\s\u115f\u1160\u2800\u3164\uffa0]+")  # with the letters that are drawn as nothing
_LOOKALIKES = str.maketrans("abcehkmoptxyё", "авсенкмортхуе")
_COMPUTER = re.compile(r"комп.ютер|computer|^(бот|bot|вы|you)\b")


def cleaned(text: str) -> str:
    """Raises Refused if it is too long. An empty name stands for «Игрок»."""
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


def labels(room: Room) -> dict[int, tuple[str, str]]:
    """By a person's number: a name that nobody else here has, and its initial."""
    taken: set[str] = set()
    found = {}
    for person in sorted(room.people, key=lambda person: person.number):
        name = person.name or gettext("Player")
        initial = next((character for character in name if character.isalnum()), name[0]).upper()[0]
        if _COMPUTER.search(name.casefold()):
            name = gettext("Player “%(name)s”") % {"name": name}
        suffix = next(n for n in count(1) if likeness(f"{name} {n}" if n > 1 else name) not in taken)
        label = f"{name} {suffix}" if suffix > 1 else name
        taken.add(likeness(label))
        if any(unicodedata.bidirectional(character) in ("R", "AL") for character in label):
            label = f"\N{FIRST STRONG ISOLATE}{label}\N{POP DIRECTIONAL ISOLATE}"
        found[person.number] = (label, f"{initial}{suffix}" if suffix > 1 else initial)
    return found


def likeness(name: str) -> str:
    """The same for names that look the same, such as «Маша» with a Latin M."""
    return unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES)
