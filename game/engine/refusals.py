"""Why a well-spelled move may be refused."""

from enum import StrEnum

from game.engine.faults import gettext_noop
from game.engine.moves import Move


class Reason(StrEnum):
    GAME_OVER = "game_over"
    NOT_HELD = "not_held"
    WRONG_ROLE = "wrong_role"
    MUST_LEAD = "must_lead"
    MIXED_RANKS = "mixed_ranks"
    RANK_NOT_ON_TABLE = "rank_not_on_table"
    BOUT_IS_FULL = "bout_is_full"
    TOO_FEW_TO_COVER = "too_few_to_cover"
    NO_SUCH_TARGET = "no_such_target"
    DOES_NOT_BEAT = "does_not_beat"
    NO_TRANSFERS = "no_transfers"
    ALREADY_COVERING = "already_covering"
    FIRST_BOUT = "first_bout"
    NO_SHOWING = "no_showing"
    NOT_THE_TRUMP = "not_the_trump"
    ALREADY_SHOWN = "already_shown"
    SPADES_ONLY = "spades_only"


EXPLANATIONS = {
    Reason.GAME_OVER: gettext_noop("the game is over"),
    Reason.NOT_HELD: gettext_noop("that card is not in the hand"),
    Reason.WRONG_ROLE: gettext_noop("it is the other player's turn"),
    Reason.MUST_LEAD: gettext_noop("the attacker must lead"),
    Reason.MIXED_RANKS: gettext_noop("a lead is of one rank"),
    Reason.RANK_NOT_ON_TABLE: gettext_noop("that rank is not on the table"),
    Reason.BOUT_IS_FULL: gettext_noop("the bout cannot hold so many cards"),
    Reason.TOO_FEW_TO_COVER: gettext_noop("the defender would have too few cards to cover"),
    Reason.NO_SUCH_TARGET: gettext_noop("no such uncovered card is on the table"),
    Reason.DOES_NOT_BEAT: gettext_noop("that card does not cover it"),
    Reason.NO_TRANSFERS: gettext_noop("these rules allow no transfers"),
    Reason.ALREADY_COVERING: gettext_noop("it is too late to transfer after covering"),
    Reason.FIRST_BOUT: gettext_noop("nobody transfers in the first bout"),
    Reason.NO_SHOWING: gettext_noop("these rules allow no transfer by showing a trump"),
    Reason.NOT_THE_TRUMP: gettext_noop("only the trump of the led rank can be shown"),
    Reason.ALREADY_SHOWN: gettext_noop("a trump is shown only once in a bout"),
    Reason.SPADES_ONLY: gettext_noop("only a higher spade covers a spade"),
}


class IllegalMove(ValueError):
    def __init__(self, move: Move, reason: Reason) -> None:
        super().__init__(move, reason)
        self.move = move
        self.reason = reason
