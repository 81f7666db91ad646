"""Who sits where: the order round the table, the sides, and who may throw in."""

from itertools import chain

from game.engine.variants import Rules

Out = tuple[tuple[int, ...], ...]  # seats in the order in which they went out, together or alone


def clockwise(first: int, seats: int) -> list[int]:
    """List every seat, starting from `first`."""
    first %= seats
    return [*range(first, seats), *range(first)]


def drawing_order(attacker: int, defender: int, seats: int) -> list[int]:
    return [seat for seat in clockwise(attacker, seats) if seat != defender] + [defender]


def side_of(rules: Rules, seat: int) -> tuple[int, ...]:
    """Return the seats that win or lose together with this one, itself included."""
    return tuple(range(seat % 2, rules.seats, 2)) if rules.teams else (seat,)


def even_chances(rules: Rules) -> float:
    """Return each player's expected score among equals, draws aside."""
    return 0.5 if rules.teams else 1 - 1 / rules.seats


def is_out(out: Out, seat: int) -> bool:
    return seat in chain(*out)


def player_at(rules: Rules, out: Out, place: int) -> int:
    """Return who plays a place: its own seat or, once that is out, the next seat or partner in the game."""
    if out:
        for seat in clockwise(place, rules.seats)[:: 2 if rules.teams else 1]:
            if not is_out(out, seat):
                return seat
    return place % rules.seats


def throwers(rules: Rules, out: Out, attacker: int, defender: int) -> list[int]:
    """List the seats that may throw in, in the order in which they are asked."""
    barred = {*side_of(rules, defender), *chain(*out)}
    seats = [seat for seat in clockwise(attacker, rules.seats) if seat not in barred]
    # The defender sits between the first two.
    return seats[:2] if rules.neighbours else seats
