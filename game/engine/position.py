"""The rules of play, written once for people to read."""

from collections.abc import Iterable, Iterator
from itertools import combinations, groupby
from typing import Literal, NamedTuple

from game.engine.bout import Bout, History, Table, cards_on, uncovered
from game.engine.cards import Card
from game.engine.moves import PASS, TAKE, Move, Verb
from game.engine.refusals import IllegalMove, Reason
from game.engine.variants import Rules

SEATS = (0, 1)
HAND_SIZE = 6
BOUT_LIMIT = 6
FIRST_BOUT_LIMIT = 5

Hands = tuple[frozenset[Card], ...]
Lead = Literal["lowest_trump", "lowest_card", "winner"]
Result = int | Literal["draw"] | None


class Position(NamedTuple):
    """Everything about a game at one moment. A move returns a new position."""

    rules: Rules
    hands: Hands
    stock: tuple[Card, ...]  # drawn from the front; the last card lies face up
    trump: Card  # the turned-up card, also after it has been drawn
    attacker: int
    turn: int
    table: Table = ()
    discard: frozenset[Card] = frozenset()
    taking: bool = False
    seen: frozenset[Card] = frozenset()  # every card that has lain face up
    lead: Lead = "winner"
    history: History = ()
    bouts: tuple[Bout, ...] = ()
    result: Result = None  # the winning seat, or "draw"

    @property
    def defender(self) -> int:
        return 1 - self.attacker

    def legal(self) -> list[Move]:
        """The moves open to `turn`, sorted as strings."""
        return sorted((move for move in self._candidates() if self.refusal(move) is None), key=str)

    def refusal(self, move: Move) -> Reason | None:
        """Why `turn` may not make this move, or None if it may."""
        if self.result is not None:
            return Reason.GAME_OVER
        if (move.verb in (Verb.ATTACK, Verb.PASS)) != (self.turn == self.attacker):
            return Reason.WRONG_ROLE
        if not self.hands[self.turn].issuperset(move.laid):
            return Reason.NOT_HELD
        match move.verb:
            case Verb.PASS:
                return None if self.table else Reason.MUST_LEAD
            case Verb.TAKE:
                return None
            case Verb.BEAT:
                target, cover = move.cards
                if (target, None) not in self.table:
                    return Reason.NO_SUCH_TARGET
                return None if cover.beats(target, self.trump.suit) else Reason.DOES_NOT_BEAT
            case Verb.TRANSFER if not self.rules.transfer:
                return Reason.NO_TRANSFERS
            case Verb.TRANSFER if any(cover for _, cover in self.table):
                return Reason.ALREADY_COVERING
        return self._refusal_to_lay(move.cards)

    def play(self, move: Move) -> "Position":
        position = self.lay(move)
        return position._end_bout() if position._bout_is_over(move) else position

    def lay(self, move: Move) -> "Position":
        """The move made, with the table left as it lies even if the bout is over."""
        if reason := self.refusal(move):
            raise IllegalMove(move, reason)
        seat, laid = self.turn, move.laid
        if move.verb is Verb.BEAT:
            target, cover = move.cards
            table = tuple((card, cover if card == target else old) for card, old in self.table)
        else:
            table = self.table + tuple((card, None) for card in laid)
        hands = list(self.hands)
        hands[seat] = hands[seat].difference(laid)
        covers_on = move.verb is Verb.BEAT and not self.rules.throw_in
        return self._replace(
            hands=tuple(hands),
            table=table,
            attacker=seat if move.verb is Verb.TRANSFER else self.attacker,
            turn=seat if covers_on else 1 - seat,
            taking=self.taking or move.verb is Verb.TAKE,
            seen=self.seen.union(laid),
            history=(*self.history, (seat, move)),
        )

    def resign(self, seat: int) -> "Position":
        return self._replace(result=1 - seat)

    def earlier_starts(self) -> Iterator[tuple[int, Hands]]:
        """The attacker and hands at the start of this bout and of each earlier one that could recur.

        Latest first. A discard or a draw cannot be undone, so the list stops at the last of those.
        """
        current = self.history[self.bouts[-1].end if self.bouts else 0 :]
        hands = _given_back(self.hands, current)
        yield (current[0][0] if current else self.attacker), hands
        for bout in reversed(self.bouts):
            if not bout.taken or any(bout.drawn):
                return
            hands = _given_back((hand.difference(cards_on(bout.table)) for hand in hands), bout.moves)
            yield bout.moves[0][0], hands

    def _candidates(self) -> Iterator[Move]:
        hand = sorted(self.hands[self.turn])
        if not self.table:
            for _, same_rank in groupby(hand, key=lambda card: card.rank):
                yield from _groups(Verb.ATTACK, list(same_rank))
            return
        ranks = {card.rank for card in cards_on(self.table)}
        matching = [card for card in hand if card.rank in ranks]
        if self.turn == self.attacker:
            yield PASS
            yield from _groups(Verb.ATTACK, matching, self._bout_limit() - len(self.table))
            return
        yield TAKE
        yield from (Move(Verb.BEAT, (target, card)) for target in uncovered(self.table) for card in hand)
        if self.rules.transfer and len(ranks) == 1:
            yield from _groups(Verb.TRANSFER, matching)

    def _bout_limit(self) -> int:
        return FIRST_BOUT_LIMIT if self.rules.first_five and not self.discard else BOUT_LIMIT

    def _refusal_to_lay(self, cards: tuple[Card, ...]) -> Reason | None:
        ranks = {card.rank for card in cards}
        if not self.table and len(ranks) > 1:
            return Reason.MIXED_RANKS
        if self.table and not ranks <= {card.rank for card in cards_on(self.table)}:
            return Reason.RANK_NOT_ON_TABLE
        if len(self.table) + len(cards) > self._bout_limit():
            return Reason.BOUT_IS_FULL
        if len(uncovered(self.table)) + len(cards) > len(self.hands[1 - self.turn]):
            return Reason.TOO_FEW_TO_COVER
        return None

    def _bout_is_over(self, last: Move) -> bool:
        if last.verb is Verb.TAKE:
            return not self.rules.after_take
        if last.verb is Verb.BEAT and self.rules.throw_in:
            return False
        return self.taking or not uncovered(self.table)

    def _end_bout(self) -> "Position":
        hands, discard, stock = list(self.hands), self.discard, self.stock
        if self.taking:
            hands[self.defender] = hands[self.defender].union(cards_on(self.table))
        else:
            discard = discard.union(cards_on(self.table))

        wanted = [max(0, HAND_SIZE - len(hand)) for hand in hands]
        shared = wanted[0] == wanted[1] and 0 < len(stock) < sum(wanted)
        if shared:
            wanted = [len(stock) // 2 for _ in SEATS]
        drawn = [0 for _ in SEATS]
        for seat in (self.attacker, self.defender):
            cards, stock = stock[: wanted[seat]], stock[wanted[seat] :]
            hands[seat], drawn[seat] = hands[seat].union(cards), len(cards)

        moves = self.history[self.bouts[-1].end if self.bouts else 0 :]
        bout = Bout(moves, len(self.history), self.table, self.attacker, self.taking, tuple(drawn), shared)
        leader = self.attacker if self.taking else self.defender
        position = self._replace(
            hands=tuple(hands),
            stock=stock,
            discard=discard,
            table=(),
            taking=False,
            attacker=leader,
            turn=leader,
            bouts=(*self.bouts, bout),
        )
        result = position._result_between_bouts()
        return position if result is None else position._replace(result=result)

    def _result_between_bouts(self) -> Result:
        out = [seat for seat in SEATS if not self.hands[seat]]
        if out:
            return out[0] if len(out) == 1 else "draw"
        # Only transfers can bring the same cards round again.
        if self.rules.transfer and list(self.earlier_starts()).count((self.attacker, self.hands)) >= 3:
            return "draw"
        return None


def _groups(verb: Verb, cards: list[Card], most: int = BOUT_LIMIT) -> Iterator[Move]:
    for size in range(1, min(most, len(cards)) + 1):
        for group in combinations(cards, size):
            yield Move(verb, group)


def _given_back(hands: Iterable[frozenset[Card]], moves: History) -> Hands:
    return tuple(
        hand.union(*(move.laid for mover, move in moves if mover == seat)) for seat, hand in enumerate(hands)
    )
