"""The kinds of reason, and the lesson that each belongs to. docs/coach.md says what each one claims."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from game.engine.cards import SUITS, Card, parse_card


class Lesson(StrEnum):
    """A lesson. Its value is its anchor on the lessons' page."""

    TRUMPS = "saving-trumps"
    SHEDDING = "shedding"
    PAIRS = "pairs"
    FORCING = "forcing-a-trump"
    LOADING = "forcing-a-take"
    BAIT = "bait"
    HOLDING = "holding-back"
    SAFE_COVER = "safe-cover"
    GUARD = "guard"
    TAKING = "taking"
    LEAD = "the-lead"
    TRANSFER = "transfer"
    LAST_TRUMP = "turned-up-trump"
    EXIT = "going-out"
    PARTNER = "partner"


class Kind(StrEnum):
    """A kind of reason. The values are public: `review --json` prints them."""

    # What the better move does, and the other does not.
    GOES_OUT = auto()
    KEEPS_AN_EXIT = auto()
    HELPS_PARTNER_OUT = auto()
    CANNOT_BE_COVERED = auto()
    FORCES_A_TAKE = auto()
    FORCES_A_TRUMP = auto()
    FORCES_A_HIGH_CARD = auto()
    SHEDS_MORE = auto()
    SETS_UP_A_THROW_IN = auto()
    DRAWS_THE_TRUMP = auto()
    PICKS_UP_A_TRUMP = auto()
    PICKS_UP_A_PAIR = auto()
    HANDS_OVER = auto()
    YIELDS_THE_LEAD = auto()
    FORCES_THE_NEXT_TAKE = auto()
    GOES_OUT_NEXT = auto()
    # What the worse move does, and the better does not.
    SPENDS_A_TRUMP = auto()
    SPENDS_A_HIGH_CARD = auto()
    SPENDS_A_SPADE = auto()
    REVEALS_A_TRUMP = auto()
    COVERS_TOO_DEARLY = auto()
    BREAKS_A_PAIR = auto()
    GIVES_A_RANK = auto()
    INVITES_A_TAKE = auto()
    ALLOWS_A_TRANSFER = auto()
    LEAVES_NO_COVER = auto()
    BARES_A_SUIT = auto()
    LOSES_THE_LEAD = auto()
    ENDS_IN_A_TAKE = auto()
    PICKS_UP_MORE = auto()
    COSTS_A_TRUMP = auto()
    FEEDS_THE_TAKER = auto()
    LETS_SHED = auto()
    LETS_OUT = auto()
    GIVES_AN_EXIT = auto()
    STRANDS_A_CARD = auto()
    TAKES_NEXT = auto()
    LETS_OUT_NEXT = auto()
    RUNS_OUT_OF_TRUMPS = auto()


class Odds(NamedTuple):
    """The share of the sampled deals in which a claim came true after each move."""

    better: float
    worse: float


class Why(NamedTuple):
    """A claim that holds for one of two moves and not for the other."""

    kind: Kind
    cards: tuple[Card, ...] = ()
    odds: Odds | None = None  # unless it is certain, or read from the main lines
    in_main_line: bool = False  # it happens in an open position's main line, and may not in others
    suit: int | None = None


MERITS = frozenset(list(Kind)[: list(Kind).index(Kind.SPENDS_A_TRUMP)])
# These come true only after the bout in which the move is made.
FAR_KINDS = frozenset(
    {Kind.FORCES_THE_NEXT_TAKE, Kind.GOES_OUT_NEXT, *list(Kind)[list(Kind).index(Kind.STRANDS_A_CARD) :]}
)
_KINDS_TAUGHT = {
    Lesson.TRUMPS: (Kind.SPENDS_A_TRUMP, Kind.COSTS_A_TRUMP, Kind.RUNS_OUT_OF_TRUMPS),
    Lesson.SHEDDING: (Kind.SHEDS_MORE, Kind.SPENDS_A_HIGH_CARD, Kind.STRANDS_A_CARD),
    Lesson.PAIRS: (Kind.BREAKS_A_PAIR,),
    Lesson.FORCING: (Kind.FORCES_A_TRUMP, Kind.FORCES_A_HIGH_CARD),
    Lesson.LOADING: (Kind.CANNOT_BE_COVERED, Kind.FORCES_A_TAKE, Kind.FORCES_THE_NEXT_TAKE),
    Lesson.BAIT: (Kind.SETS_UP_A_THROW_IN,),
    Lesson.HOLDING: (
        Kind.FEEDS_THE_TAKER,
        Kind.LETS_SHED,
        Kind.LETS_OUT,
        Kind.LETS_OUT_NEXT,
        Kind.GIVES_AN_EXIT,
    ),
    Lesson.SAFE_COVER: (Kind.GIVES_A_RANK, Kind.INVITES_A_TAKE, Kind.ENDS_IN_A_TAKE),
    Lesson.GUARD: (Kind.LEAVES_NO_COVER, Kind.SPENDS_A_SPADE, Kind.BARES_A_SUIT, Kind.TAKES_NEXT),
    Lesson.TAKING: (Kind.COVERS_TOO_DEARLY, Kind.PICKS_UP_MORE, Kind.PICKS_UP_A_TRUMP, Kind.PICKS_UP_A_PAIR),
    Lesson.LEAD: (Kind.LOSES_THE_LEAD, Kind.YIELDS_THE_LEAD),
    Lesson.TRANSFER: (Kind.HANDS_OVER, Kind.ALLOWS_A_TRANSFER, Kind.REVEALS_A_TRUMP),
    Lesson.LAST_TRUMP: (Kind.DRAWS_THE_TRUMP,),
    Lesson.EXIT: (Kind.GOES_OUT, Kind.GOES_OUT_NEXT, Kind.KEEPS_AN_EXIT),
    Lesson.PARTNER: (Kind.HELPS_PARTNER_OUT,),
}
LESSON_OF = {kind: lesson for lesson, kinds in _KINDS_TAUGHT.items() for kind in kinds}


def why_to_json(why: Why) -> dict[str, Any]:
    extras = {
        "suit": None if why.suit is None else SUITS[why.suit],
        "odds": why.odds and {"best": why.odds.better, "played": why.odds.worse},
        "main_line": why.in_main_line,
    }
    data = {"kind": str(why.kind), "cards": list(map(str, why.cards))}
    return data | {key: value for key, value in extras.items() if value}


def why_from_json(data: object) -> Why | None:
    """Read a stored reason, or return None for a kind that this release does not give."""
    if not isinstance(data, dict) or data["kind"] not in LESSON_OF:
        return None
    odds = Odds(float(data["odds"]["best"]), float(data["odds"]["played"])) if "odds" in data else None
    suit = SUITS.index(data["suit"]) if "suit" in data else None
    return Why(Kind(data["kind"]), tuple(map(parse_card, data["cards"])), odds, "main_line" in data, suit)
