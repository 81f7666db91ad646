"""The tables at which the network trains, about as often as people are expected to play them."""

from random import Random

from game.engine.variants import HAND_SIZE, Rules


def random_table(stack: str, rng: Random) -> Rules:
    def chance(share: float) -> bool:
        return rng.random() < share

    crowd = stack == "crowd"
    seats = rng.choices((3, 4, 5, 6), (30, 42, 8, 20))[0] if crowd else 2
    deck = rng.choices((24, 36, 52), (7 * (seats * HAND_SIZE <= 24), 78, 15))[0]
    teams, usual = seats in (4, 6) and chance(0.3), chance(0.45 if crowd else 0.15)
    return Rules(
        throw_in=chance(0.96),
        transfer=chance(0.22 if crowd else 0.15),
        after_take=usual != chance(0.05),
        first_five=usual != chance(0.05),
        draw_in_turn=usual != chance(0.05),
        seats=seats,
        deck=deck,
        teams=teams,
        neighbours=crowd and not teams and chance(0.1),
    )
