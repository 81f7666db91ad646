"""A rating by Glicko, in which each game is a rating period. The computers' ratings are known."""

from collections import Counter
from functools import cache
from math import hypot, log, log10, pi
from typing import NamedTuple

from game.ai import Level

# The one-on-one rows of docs/computer.md: a player, its opponent, the games and the first one's score.
MEASURED = (
    ("master", "expert", 600, 0.696),
    ("expert", "amateur", 1000, 0.689),
    ("amateur", "novice", 1000, 0.702),
    ("master", "greedy", 600, 0.878),
    ("amateur", "greedy", 2000, 0.624),
    ("novice", "greedy", 1000, 0.386),
)
AMATEUR = 1200  # fixes the scale, and is where a newcomer starts
FIRST_DEVIATION = 250  # about as far as the levels lie from the amateur
PROVISIONAL_ABOVE = 80  # of deviation
DRIFT = 5  # of a person's true strength, with each game and each day
REPEAT_WEIGHT = 0.7  # what each game between two people counts for, against their previous one
_Q = log(10) / 400


class Rating(NamedTuple):
    value: float = AMATEUR
    deviation: float = FIRST_DEVIATION

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE

    def aged(self, days: float) -> "Rating":
        return Rating(self.value, min(hypot(self.deviation, DRIFT * max(days, 0) ** 0.5), FIRST_DEVIATION))

    def after(self, level: Level, seats: int, lost: bool | None) -> "Rating":
        """Return the rating after one game. `lost` is None for a draw, in which all share the loss."""
        expected = 1 - odds_of_losing(self.value, anchors()[level], seats)
        score = 1 - (1 / seats if lost is None else lost)
        variance = 1 / (self.aged(1).deviation ** -2 + _Q**2 * expected * (1 - expected))
        return Rating(self.value + _Q * variance * (score - expected), variance**0.5)

    def after_meeting(self, other: "Rating", score: float, repeats: int = 0) -> "Rating":
        """Return the rating after a game against a person, with whom there were `repeats` games lately."""
        trust = (1 + 3 * (_Q * other.deviation / pi) ** 2) ** -0.5  # Glickman's g
        expected, weight = 1 - odds_of_losing(trust * self.value, trust * other.value), REPEAT_WEIGHT**repeats
        information = weight * (_Q * trust) ** 2 * expected * (1 - expected)
        variance = 1 / (self.aged(weight).deviation ** -2 + information)
        return Rating(self.value + weight * _Q * trust * variance * (score - expected), variance**0.5)


def odds_of_losing(own: float, others: float, seats: int = 2) -> float:
    """Apply Elo's curve. Among more than two, each is the durak in proportion to their weakness."""
    return float(1 / (1 + (seats - 1) * 10 ** ((own - others) / 400)))


@cache
def anchors() -> dict[Level, int]:
    """Fit the levels' ratings to the measured scores: the Bradley–Terry model, by Zermelo's iteration."""
    points: Counter[str] = Counter()
    for first, second, games, score in MEASURED:
        points.update({first: games * score, second: games * (1 - score)})
    strength = dict.fromkeys(points, 1.0)
    for _ in range(200):
        for player in strength:
            met = (n / (strength[a] + strength[b]) for a, b, n, _score in MEASURED if player in (a, b))
            strength[player] = points[player] / sum(met)
    return {level: AMATEUR + round(400 * log10(strength[level] / strength[Level.AMATEUR])) for level in Level}
