"""People's names: made plain as they come in, and told apart as they are shown."""

import unicodedata
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import regex
from confusable_homoglyphs.confusables import is_confusable
from django.utils.translation import gettext

from game.board.cast import drawn_name
from game.board.notices import Refused
from game.board.wording import COMPUTER_NAMES
from game.rooms.state.room import Refusal, Room

LONGEST = 20  # characters
_BLANKS = regex.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0]+")  # with the letters that are drawn as nothing
# Invisible characters turn text round or hide in it. The group has those that emoji and some scripts need.
_INVISIBLE = regex.compile(
    r"""
    (   (?<=\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f]?) \u200d (?=\p{Extended_Pictographic})
      | (?<=\p{Emoji}) \ufe0f
      | (?<=\U0001f3f4) [\U000e0061-\U000e007a]{5} \U000e007f  # a region's flag
      | (?<=\p{Canonical_Combining_Class=Virama}) [\u200c\u200d]  # UAX 31, for Indic scripts
      | (?<=[\p{jt=L}\p{jt=D}]\p{jt=T}*) \u200c (?=\p{jt=T}*[\p{jt=R}\p{jt=D}])  # and for Persian
    )
    | [\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}\p{Co}]
    """,
    regex.VERBOSE,
)
_TALL_STACK = regex.compile(r"((?:[\p{Mn}\p{Me}]\p{Cf}*){3})[\p{Mn}\p{Me}\p{Cf}]+")  # reaches the next line
_COMPUTER, _RESERVED_FIRST_WORDS = ("компьютер", "компъютер", "computer"), ("бот", "bot", "вы", "you")


class Label(NamedTuple):
    name: str
    initial: str


def clean(text: str) -> str:
    """Make a name plain text. Raises Refused if it is too long. An empty one is shown as «Игрок»."""
    text = _BLANKS.sub(" ", unicodedata.normalize("NFC", text[: 20 * LONGEST]))
    name = " ".join(_TALL_STACK.sub(r"\1", _INVISIBLE.sub(r"\1", text)).split())
    if len(name) > LONGEST:
        raise Refused(Refusal.LONG_NAME, status=400)
    return name if regex.search(r"[^\p{M}\p{Z}\p{Cf}]", name) else ""


def labels(room: Room) -> dict[int, Label]:
    """Give each person, by number, a name that nobody else here has. A newcomer changes no player's."""
    taken: set[str] = set()
    found = {}
    owners = {owner.number: owner.name for owner in room.owners.values()}
    others = {person.number: person.name for person in room.people if person.number not in owners}
    for number, given in (*sorted(owners.items()), *sorted(others.items())):
        name = (drawn_name(given) if room.among_strangers else given) or gettext("Player")
        initial = next((character for character in name if character.isalnum()), name[0]).upper()[0]
        if _is_reserved(name):
            name = gettext("Player “%(name)s”") % {"name": name}
        suffix = next(n for n in count(1) if not likeness(f"{name} {n}" if n > 1 else name) & taken)
        label = f"{name} {suffix}" if suffix > 1 else name
        taken |= likeness(label)
        if any(unicodedata.bidirectional(character) in ("R", "AL") for character in label):
            label = f"\N{FIRST STRONG ISOLATE}{label}\N{POP DIRECTIONAL ISOLATE}"
        found[number] = Label(label, f"{initial}{suffix}" if suffix > 1 else initial)
    return found


def computer_face(seat: int) -> str:
    return list(COMPUTER_NAMES)[(seat - 1) % len(COMPUTER_NAMES)]


@lru_cache(maxsize=4096)
def likeness(name: str) -> frozenset[str]:
    """Return keys of which names that look the same share one, such as «Маша» and «Мaшa» with Latin letters.

    Some letters look alike only as capitals and others only in lower case, so there is a key for each.
    """
    plain = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", unicodedata.normalize("NFKC", name))
    plain = plain.replace("ё", "е").replace("Ё", "Е")
    return frozenset(_skeleton(_skeleton(text).upper()) for text in (plain, plain.upper()))


@lru_cache(maxsize=4096)
def _is_reserved(name: str) -> bool:
    """Tell whether the name would pass for a computer's, or for the board's word for its reader."""
    first_word = regex.split(r"[^\w]", name)[0]
    return any(likeness(first_word) & likeness(word) for word in _RESERVED_FIRST_WORDS) or any(
        part in key for key in likeness(name) for word in _COMPUTER for part in likeness(word)
    )


def _skeleton(text: str) -> str:
    """Replace each character with the one that stands for its look-alikes in Unicode's table (UTS 39)."""

    def lookalikes(character: str) -> list[str]:
        found = is_confusable(character) if len(character) == 1 else None
        return [glyph["c"].strip("\u200e") for glyph in found[0]["homoglyphs"]] if found else []

    def prototype(character: str) -> str:
        # The library lists each pair both ways, so a prototype is the one with many, or either of just two.
        if len(others := lookalikes(character)) != 1:
            return character
        return min(character, others[0]) if len(lookalikes(others[0])) == 1 else others[0]

    return "".join(map(prototype, text))
