"""One variant's statistics, and their stored form."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase

from game.ai import Level
from game.engine.bout import pogony
from game.engine.deal import dealt_hand, shuffle
from game.engine.position import SEATS
from game.engine.record import Record
from game.visitor.session import load, save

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
    tallies: dict[str, Tally] = field(default_factory=dict)  # in all, by level, and by the use of hints
    deals: int = 0
    trumps: tuple[int, ...] = (0, 0)  # dealt to each seat

    def of(self, group: str = ALL) -> Tally:
        return self.tallies.get(group, Tally())

    def plus(self, record: Record, level: Level, hinted: bool) -> "Score":
        """With the visitor's finished game counted in."""
        position = record.replay()
        with_pogony = (
            record.resigned is None and position.result != "draw" and bool(pogony(position.bouts[-1]))
        )
        groups = (ALL, str(level), WITH_HINTS if hinted else WITHOUT_HINTS)
        tallies = {group: self.of(group).plus(outcome(record), with_pogony) for group in groups}
        # Redealt hands count too: leaving them out would tilt the average away from chance.
        decks = [shuffle(record.secret or "", record.cut, count) for count in range(len(record.redeals))]
        decks.append(record.deck)
        trumps = [
            sum(card.suit == deck[-1].suit for deck in decks for card in dealt_hand(deck, seat))
            for seat in SEATS
        ]
        return replace(
            self,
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
    result = record.replay().result
    return DRAW if result == "draw" else WIN if result == 0 else LOSS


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
