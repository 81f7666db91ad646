"""Errors in a written card, move, set of rules or record.

An error keeps its sentence apart from the values in it, so that the site can translate it.
"""

import reprlib
from enum import StrEnum


def gettext_noop(sentence: str) -> str:
    """Mark a sentence for translation, without importing Django."""
    return sentence


def quote(value: object) -> str:
    """Return a short `repr` of untrusted input for a message, quickly however large the input is."""
    brief = reprlib.Repr()
    brief.maxlevel = 2
    return brief.repr(value)


class Fault(StrEnum):
    NOT_A_CARD = gettext_noop("%(value)s is not a card")
    NOT_A_MOVE = gettext_noop("%(value)s is not a move")
    CARD_TWICE = gettext_noop("%(value)s names a card twice")
    NEEDS_TWO_CARDS = gettext_noop("'beat' needs two cards: the one on the table, then its cover")
    NEEDS_NO_CARDS = gettext_noop("'%(verb)s' names no cards")
    NEEDS_A_CARD = gettext_noop("'%(verb)s' needs at least one card")
    NEEDS_ONE_CARD = gettext_noop("'show' needs one card: the trump that is shown")
    UNKNOWN_RULE = gettext_noop("unknown rule %(value)s")
    UNKNOWN_VERSION = gettext_noop("unknown version %(value)s")
    NOT_JSON = gettext_noop("not JSON: it breaks off at line %(line)s, column %(column)s")
    NOT_TEXT = gettext_noop("the file is not UTF-8 text")
    TOO_DEEP = gettext_noop("the JSON nests too deeply")
    TOO_LARGE = gettext_noop("a record may take at most %(limit)s KB")
    TOO_MANY_MOVES = gettext_noop("a record may have at most %(limit)s moves")
    HUGE_NUMBER = gettext_noop("the JSON holds a number that is far too long")
    NO_RECORD = gettext_noop("there is no record in the file")
    NOT_AN_OBJECT = gettext_noop("a record must be a JSON object")
    MISSING = gettext_noop("'%(key)s' is missing")
    WANTS_OBJECT = gettext_noop("'%(key)s' must be an object, not %(value)s")
    WANTS_LIST = gettext_noop("'%(key)s' must be a list, not %(value)s")
    WANTS_TEXT = gettext_noop("'%(key)s' must be text, not %(value)s")
    WANTS_NUMBER = gettext_noop("'%(key)s' must be a whole number, not %(value)s")
    WANTS_FLAG = gettext_noop("'%(key)s' must be true or false, not %(value)s")
    WANTS_SEAT = gettext_noop("'%(key)s' must be seat 0 or 1, not %(value)s")
    WANTS_CARDS = gettext_noop("in '%(key)s', %(value)s is not a card")
    HOLDS_TWICE = gettext_noop("'%(key)s' holds %(card)s twice")
    DECK_SIZE = gettext_noop("'deck' must hold 36 cards, not %(count)s")
    RESIGNED_LATE = gettext_noop("'resigned' is set, but the game was already over")
    ILLEGAL = gettext_noop("%(value)s is not legal here: %(reason)s")
    WANTS_SEAT_UP_TO = gettext_noop("'%(key)s' must be a seat from 0 to %(last)s, not %(value)s")
    OTHER_DECK_SIZE = gettext_noop("'deck' must hold as many cards as the rules say: %(size)s, not %(count)s")
    NOT_IN_DECK = gettext_noop("%(card)s is not in a deck of %(size)s")
    RESIGNED_OUT = gettext_noop("seat %(seat)s is out of the game, and so cannot give up")
    LIST_TOO_LONG = gettext_noop("'%(key)s' may have at most %(limit)s entries")
    TOO_MANY_LINES = gettext_noop("a file may have at most %(limit)s lines, and as many brackets")
    SEAT_COUNT = gettext_noop("a table seats two to six players, not %(seats)s")
    NO_SUCH_DECK = gettext_noop("a deck has 24, 36 or 52 cards, not %(size)s")
    DECK_TOO_SMALL = gettext_noop(
        "a deck of %(size)s is too small to deal six cards each to %(seats)s players"
    )
    TRUMP_NOT_DIAMOND = gettext_noop("diamonds are always trumps here, so %(card)s cannot be turned up")
    TRUMP_IS_SPADE = gettext_noop("spades are never trumps here, so %(card)s cannot be turned up")
    TEAMS_NEED_SEATS = gettext_noop("teams need four or six players")
    TEAMS_AND_NEIGHBOURS = gettext_noop(
        "in teams all the defender's opponents throw in, not only the neighbours"
    )


class Malformed(ValueError):
    """A card, move, record or view that cannot be read, or that the rules do not allow."""

    def __init__(self, sentence: str, **facts: object) -> None:
        super().__init__(sentence % facts if facts else str(sentence))
        self.sentence = sentence
        self.facts = facts
