"""The kinds of reason, and the lesson that each belongs to. docs/coach.md says what each one claims."""

from enum import StrEnum, auto
from typing import NamedTuple

from game.engine.cards import Card


class Lesson(StrEnum):
    """The values are the anchors of the lessons' page."""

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
    """The values are public: `review --json` prints them."""

    # What the better move does, and the other does not.
    GOES_OUT = auto()
    HELPS_PARTNER_OUT = auto()
    FORCES_A_TAKE = auto()
    FORCES_A_TRUMP = auto()
    SHEDS_MORE = auto()
    SETS_UP_A_THROW_IN = auto()
    DRAWS_THE_TRUMP = auto()
    PICKS_UP_A_TRUMP = auto()
    PICKS_UP_A_PAIR = auto()
    HANDS_OVER = auto()
    # What the worse move does, and the better does not.
    SPENDS_A_TRUMP = auto()
    SPENDS_A_HIGH_CARD = auto()
    COVERS_TOO_DEARLY = auto()
    BREAKS_A_PAIR = auto()
    GIVES_A_RANK = auto()
    ALLOWS_A_TRANSFER = auto()
    LEAVES_NO_COVER = auto()
    BARES_A_SUIT = auto()
    LOSES_THE_LEAD = auto()
    ENDS_IN_A_TAKE = auto()
    PICKS_UP_MORE = auto()
    GIVES_THE_TRUMP = auto()
    FEEDS_THE_TAKER = auto()
    LETS_SHED = auto()
    LETS_OUT = auto()
    STRANDS_A_CARD = auto()


class Odds(NamedTuple):
    """In what share of the imagined deals a claim came true after each move."""

    better: float
    worse: float


class Why(NamedTuple):
    """A claim that holds for one of two moves and not for the other."""

    kind: Kind
    cards: tuple[Card, ...] = ()
    odds: Odds | None = None  # unless it is certain, or read from the main lines
    in_main_line: bool = False  # it happens in the proven line, where the loser could also play otherwise
    suit: int | None = None


MERITS = frozenset(list(Kind)[: list(Kind).index(Kind.SPENDS_A_TRUMP)])
_KINDS_TAUGHT = {
    Lesson.TRUMPS: (Kind.SPENDS_A_TRUMP,),
    Lesson.SHEDDING: (Kind.SHEDS_MORE, Kind.SPENDS_A_HIGH_CARD, Kind.STRANDS_A_CARD),
    Lesson.PAIRS: (Kind.BREAKS_A_PAIR,),
    Lesson.FORCING: (Kind.FORCES_A_TRUMP,),
    Lesson.LOADING: (Kind.FORCES_A_TAKE,),
    Lesson.BAIT: (Kind.SETS_UP_A_THROW_IN,),
    Lesson.HOLDING: (Kind.FEEDS_THE_TAKER, Kind.LETS_SHED, Kind.LETS_OUT),
    Lesson.SAFE_COVER: (Kind.GIVES_A_RANK, Kind.ENDS_IN_A_TAKE),
    Lesson.GUARD: (Kind.LEAVES_NO_COVER, Kind.BARES_A_SUIT),
    Lesson.TAKING: (Kind.COVERS_TOO_DEARLY, Kind.PICKS_UP_MORE, Kind.PICKS_UP_A_TRUMP, Kind.PICKS_UP_A_PAIR),
    Lesson.LEAD: (Kind.LOSES_THE_LEAD,),
    Lesson.TRANSFER: (Kind.HANDS_OVER, Kind.ALLOWS_A_TRANSFER),
    Lesson.LAST_TRUMP: (Kind.DRAWS_THE_TRUMP, Kind.GIVES_THE_TRUMP),
    Lesson.EXIT: (Kind.GOES_OUT,),
    Lesson.PARTNER: (Kind.HELPS_PARTNER_OUT,),
}
LESSON_OF = {kind: lesson for lesson, kinds in _KINDS_TAUGHT.items() for kind in kinds}
