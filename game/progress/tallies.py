"""One board's statistics, and their stored form."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase

from game.ai import Level
from game.engine.bout import pogony
from game.engine.deal import dealt_hand
from game.engine.record import Record
from game.engine.variants import Rules
from game.visitors.sessions import load, save

VERSION = 1
RECENT_GAMES = 30
STREAK_FOR_PROMOTION = 3
# The turned-up card is always a trump, which leaves 8 among the other 35 cards; a hand holds 6.
EXPECTED_TRUMPS = 6 * 8 / 35
TRUMPS_VARIANCE = EXPECTED_TRUMPS * (27 / 35) * (29 / 34)  # hypergeometric
WIN, DRAW, LOSS = "WDL"
ALL, WITH_HINTS, WITHOUT_HINTS = "all", "with_hints", "without_hints"


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0  # wins in a row; a draw ends it too
    best_streak: int = 0
    pogony_given: int = 0
    pogony_received: int = 0
    recent: str = ""  # a letter for each game, oldest first

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def plus(self, outcome: str, with_pogony: bool) -> "Tally":
        streak = self.streak + 1 if outcome == WIN else 0
        return Tally(
            wins=self.wins + (outcome == WIN),
            draws=self.draws + (outcome == DRAW),
            losses=self.losses + (outcome == LOSS),
            streak=streak,
            best_streak=max(self.best_streak, streak),
            pogony_given=self.pogony_given + (with_pogony and outcome == WIN),
            pogony_received=self.pogony_received + (with_pogony and outcome == LOSS),
            recent=(self.recent + outcome)[-RECENT_GAMES:],
        )


@dataclass(frozen=True, slots=True)
class Score:
    tallies: dict[str, Tally] = field(default_factory=dict)  # in all, by level, by table and by hints
    deals: int = 0
    trumps: tuple[int, ...] = (0, 0)  # dealt to each seat

    def of(self, group: str = ALL) -> Tally:
        return self.tallies.get(group, Tally())

    def plus(self, record: Record, level: Level, hinted: bool, by_table: bool = False) -> "Score":
        """With the visitor's finished game counted in."""
        groups = [ALL, str(level), WITH_HINTS if hinted else WITHOUT_HINTS]
        groups += [table_group(record.rules)] if by_table else []
        tallies = {group: self.of(group).plus(outcome(record), _with_pogony(record)) for group in groups}
        if by_table:  # the count of trumps is for two hands from 36 cards
            return replace(self, tallies=self.tallies | tallies)
        # Redealt hands count too: leaving them out would tilt the average away from chance.
        decks = [*map(record.deck_after, range(len(record.redeals))), record.deck]
        trumps = [
            sum(card.suit == deck[-1].suit for deck in decks for card in dealt_hand(deck, seat))
            for seat in range(record.rules.seats)
        ]
        return Score(
            tallies=self.tallies | tallies,
            deals=self.deals + len(decks),
            trumps=tuple(old + new for old, new in zip(self.trumps, trumps, strict=True)),
        )

    def promotion(self, level: Level, chosen: Level) -> Level | None:
        """The next level up, once a streak has earned the offer, unless one as high is chosen already."""
        stronger = list(Level)[list(Level).index(level) + 1 :]
        earned = self.of(level).streak >= STREAK_FOR_PROMOTION
        return stronger[0] if stronger and earned and chosen not in stronger else None


def outcome(record: Record) -> str:
    """How a finished game went for the visitor."""
    losers = record.replay().losers
    return DRAW if not losers else LOSS if 0 in losers else WIN


def table_group(rules: Rules) -> str:
    """Not being the durak is easier among six than among three, so each table is also counted apart."""
    return f"{rules.seats} in teams" if rules.teams else f"{rules.seats} seats"


def _with_pogony(record: Record) -> bool:
    """Whether the visitor gave them, or got them."""
    position = record.replay()
    if record.resigned is not None or not position.losers:
        return False
    last = position.bouts[-1]
    sixes = pogony(last)
    gave = any(seat == 0 and set(move.cards).intersection(sixes) for seat, move in last.moves)
    return bool(sixes) and (last.defender == 0 or gave or record.rules.seats == 2)


def load_score(session: SessionBase, variant: str) -> Score:
    return load(session, f"score:{variant}", score_from_json) or Score()


def save_score(session: SessionBase, variant: str, score: Score) -> None:
    save(session, f"score:{variant}", score_to_json(score), score_from_json)


def reset_score(session: SessionBase, variant: str) -> None:
    if session.pop(f"score:{variant}", None):
        session.save()


def score_to_json(score: Score) -> dict[str, Any]:
    tallies = {group: list(tally) for group, tally in score.tallies.items()}
    return {"version": VERSION, "tallies": tallies, "deals": score.deals, "trumps": list(score.trumps)}


def score_from_json(data: dict[str, Any]) -> Score:
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    tallies = {
        group: Tally._make((*map(int, row[:-1]), str(row[-1]))) for group, row in data["tallies"].items()
    }
    visitor, computer = map(int, data["trumps"])
    return Score(tallies, int(data["deals"]), (visitor, computer))
