"""Small endgames solved by the engine alone, as a reference for the solver."""

import math

from game.engine.bout import is_first_bout, was_shown
from game.engine.cards import DECK
from game.engine.moves import TAKE, Move, Verb
from game.engine.position import Position


def small_endgame(rng, rules):
    """Few ranks, so that throwing in and transfers are common."""
    cards = rng.sample(DECK[: rng.choice([8, 12, 16])], 6)
    stock = (cards.pop(),) if rng.random() < 0.3 and cards[-1].suit in rules.trump_suits else ()
    trump = rng.choice([ace for ace in DECK[-4:] if ace.suit in rules.trump_suits])
    cut, discard = rng.randint(2, 3), frozenset(DECK).difference(cards, stock)
    hands = frozenset(cards[:cut]), frozenset(cards[cut:])
    return Position(rules, hands, stock, (*stock, trump)[0], 0, 0, discard=discard)


def timeless(position):
    """The position without its past, but for whether the first bout is over and whether a trump was shown."""
    past = [TAKE] * (position.rules.no_first_transfer and not is_first_bout(position.history))
    past += [Move(Verb.SHOW, (position.trump,))] * was_shown(position.history)
    history, table = tuple((position.attacker, move) for move in past), tuple(sorted(position.table))
    return position._replace(history=history, bouts=(), seen=frozenset(), table=table)


def game_graph(start):
    """Every position that can follow, with its children."""
    children, waiting = {}, [start]
    while waiting:
        position = waiting.pop()
        if position not in children:
            children[position] = [timeless(position.play(move)) for move in position.legal()]
            waiting += children[position]
    return children


def _spread_back(graph, values, backup):
    changed = True
    while changed:
        changed = False
        for position, children in reversed(graph.items()):
            if children:
                value = backup(position, [values[child] for child in children])
                changed |= value != values[position]
                values[position] = value
    return values


def game_values(graph):
    """For seat 0. Values spread back from the ends, so whatever goes round for ever stays a draw."""
    values = {position: {0: 1, 1: -1}.get(position.result, 0) for position in graph}
    return _spread_back(graph, values, lambda position, found: (min if position.turn else max)(found))


def bouts_to_win(graph, seat):
    """How many more bouts must begin before the seat wins; infinite where it cannot force a win."""

    def backup(position, found):
        return (min if position.turn == seat else max)(found) + (not position.table)

    bouts = {position: 0 if position.result == seat else math.inf for position in graph}
    return _spread_back(graph, bouts, backup)
