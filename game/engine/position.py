"""The rules of play at every table. `game.ai.kernel` repeats them for speed, and is tested against these."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from game.engine.bout import (
    Bout,
    History,
    Start,
    Table,
    cards_on,
    holdings,
    is_first_bout,
    table_after,
    uncovered,
    was_shown,
)
from game.engine.cards import Card
from game.engine.faults import Fault, Malformed
from game.engine.moves import PASS, TAKE, Move, Verb, covers, groups, groups_of_one_rank
from game.engine.refusals import IllegalMove, Reason
from game.engine.seating import Out, drawing_order, is_out, player_at, side_of, throwers
from game.engine.variants import HAND_SIZE, Rules

BOUT_LIMIT = 6
FIRST_BOUT_LIMIT = 5
REPETITIONS = 3  # the same start of a bout, this many times, is a draw

_ATTACKERS_VERBS = (Verb.ATTACK, Verb.PASS)

Hands = tuple[frozenset[Card], ...]
Lead = Literal["lowest_trump", "lowest_card", "winner"]
Result = int | Literal["draw"] | None


class Outcome(NamedTuple):
    """How a game ended."""

    losers: tuple[int, ...]  # the durak, or the losing team; empty in a draw

    def score(self, seat: int) -> float:
        """Return 1 if the seat won, 0 if it lost, and 0.5 in a draw."""
        return float(seat not in self.losers) if self.losers else 0.5


DRAW = Outcome(losers=())


def two_seat_result(rules: Rules, outcome: Outcome | None) -> Result:
    """Return the winning seat, "draw", or None while the game goes on."""
    if rules.seats > 2:
        raise ValueError("a table of three or more has no one winner: use `outcome`, not `result`")
    if outcome is None:
        return None
    return 1 - outcome.losers[0] if outcome.losers else "draw"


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
    seen: frozenset[Card] = frozenset()  # every card that has lain face up, or been shown
    lead: Lead = "winner"
    history: History = ()
    bouts: tuple[Bout, ...] = ()
    outcome: Outcome | None = None  # None while the game goes on
    out: Out = ()
    partners_place: int | None = None  # set while the attacker plays for a partner who is out

    @property
    def place(self) -> int:
        """The attacking place. A team keeps its places when its seats go out."""
        return self.attacker if self.partners_place is None else self.partners_place

    @property
    def defender(self) -> int:
        out = self.out
        if out and self.outcome and not self.table and _outcome(self.rules, self.hands):
            out = out[:-1]  # those who went out in the game's last bout keep their parts in it
        return player_at(self.rules, out, self.place + 1)

    @property
    def throwers(self) -> list[int]:
        return throwers(self.rules, self.out, self.attacker, self.defender)

    @property
    def losers(self) -> tuple[int, ...] | None:
        return self.outcome.losers if self.outcome else None

    @property
    def result(self) -> Result:
        return two_seat_result(self.rules, self.outcome)

    def legal(self) -> list[Move]:
        """List the moves open to `turn`, sorted as strings."""
        if self.outcome:
            return []
        hand, defender = self.hands[self.turn], self.defender
        if not self.table:
            return (
                [] if self.turn == defender else groups_of_one_rank(Verb.ATTACK, hand, self._room(defender))
            )
        ranks = {card.rank for card in cards_on(self.table)}
        matching = [card for card in hand if card.rank in ranks]
        if self.turn != defender:
            return [*groups(Verb.ATTACK, matching, self._room(defender)), PASS]
        targets = uncovered(self.table)
        moves = covers(targets, hand, self.rules, self.trump)
        if len(ranks) > 1 or self._refusal_to_hand_over():
            return [*moves, TAKE]
        onward = self._next_defender(defender)
        moves += [Move(Verb.SHOW, (card,)) for card in matching if not self._refusal_to_show(card, onward)]
        return [*moves, TAKE, *groups_of_one_rank(Verb.TRANSFER, matching, self._room(onward))]

    def beats(self, cover: Card, target: Card) -> bool:
        return self.rules.beats(cover, target, self.trump)

    def refusal(self, move: Move) -> Reason | None:
        """Return why `turn` may not make this move, or None if it may."""
        return self._refusal(move, self.defender)

    def play(self, move: Move) -> "Position":
        """Return the position after the move, or raise IllegalMove."""
        position, bout_is_over = self._after(move)
        return position._end_bout() if bout_is_over else position

    def lay(self, move: Move) -> "Position":
        """Make the move, but leave the cards on the table even if it ends the bout."""
        return self._after(move)[0]

    def resign(self, seat: int) -> "Position":
        if is_out(self.out, seat):
            raise Malformed(Fault.RESIGNED_OUT, seat=seat)
        return self._replace(outcome=Outcome(side_of(self.rules, seat)))

    def earlier_starts(self) -> Iterator[tuple[int, Hands]]:
        """Yield the attacking place and the hands at the start of each bout that could recur, latest first.

        A discard or a draw cannot be undone, so the list stops at the last of those.
        """
        starts = self._starts()
        now = starts[-1].changes ^ _laid_by(self._bout_so_far())
        seats, in_play = range(self.rules.seats), frozenset(cards_on(self.table)).union(*self.hands)
        for place, changes in reversed(starts):
            since = changes ^ now
            moved = ({card for card in in_play if since & holdings(seat, [card])} for seat in seats)
            yield place, tuple(hand ^ cards for hand, cards in zip(self.hands, moved, strict=True))

    def _defending_place(self, defender: int) -> int:
        return (self.place + 1) % self.rules.seats if self.rules.teams else defender

    def _next_defender(self, defender: int) -> int:
        """Return the seat that would have to answer a transfer."""
        return player_at(self.rules, self.out, self._defending_place(defender) + 1)

    def bout_limit(self) -> int:
        return FIRST_BOUT_LIMIT if self.rules.first_five and not self.discard else BOUT_LIMIT

    def _room(self, defender: int) -> int:
        """Return how many more cards may be laid against this seat."""
        return min(
            self.bout_limit() - len(self.table), len(self.hands[defender]) - len(uncovered(self.table))
        )

    def _refusal(self, move: Move, defender: int) -> Reason | None:
        if self.outcome:
            return Reason.GAME_OVER
        if (move.verb in _ATTACKERS_VERBS) == (self.turn == defender):
            return Reason.WRONG_ROLE
        if not self.hands[self.turn].issuperset(move.revealed):
            return Reason.NOT_HELD
        match move.verb:
            case Verb.ATTACK:
                return self._refusal_to_lay(move.cards, defender)
            case Verb.BEAT:
                return self._refusal_to_cover(*move.cards)
            case Verb.PASS:
                return None if self.table else Reason.MUST_LEAD
            case Verb.TAKE:
                return None
            case Verb.TRANSFER:
                onward = self._next_defender(defender)
                return self._refusal_to_hand_over() or self._refusal_to_lay(move.cards, onward)
            case Verb.SHOW:
                onward = self._next_defender(defender)
                return self._refusal_to_hand_over() or self._refusal_to_show(move.cards[0], onward)

    def _refusal_to_cover(self, target: Card, cover: Card) -> Reason | None:
        if (target, None) not in self.table:
            return Reason.NO_SUCH_TARGET
        if self.beats(cover, target):
            return None
        trumps_a_spade = cover.suit == self.trump.suit != target.suit
        return Reason.SPADES_ONLY if trumps_a_spade else Reason.DOES_NOT_BEAT

    def _refusal_to_hand_over(self) -> Reason | None:
        if not self.rules.transfer:
            return Reason.NO_TRANSFERS
        if len(uncovered(self.table)) < len(self.table):
            return Reason.ALREADY_COVERING
        return Reason.FIRST_BOUT if self.rules.no_first_transfer and is_first_bout(self.history) else None

    def _refusal_to_show(self, card: Card, defender: int) -> Reason | None:
        if not self.rules.show_trump:
            return Reason.NO_SHOWING
        if card.suit != self.trump.suit or any(card.rank != led.rank for led, _cover in self.table):
            return Reason.NOT_THE_TRUMP
        if was_shown(self.history):
            return Reason.ALREADY_SHOWN
        return Reason.TOO_FEW_TO_COVER if self._room(defender) < 0 else None

    def _refusal_to_lay(self, cards: tuple[Card, ...], defender: int) -> Reason | None:
        ranks = {card.rank for card in cards}
        if not self.table and len(ranks) > 1:
            return Reason.MIXED_RANKS
        if self.table and not ranks <= {card.rank for card in cards_on(self.table)}:
            return Reason.RANK_NOT_ON_TABLE
        if len(cards) <= self._room(defender):
            return None
        too_many = len(self.table) + len(cards) > self.bout_limit()
        return Reason.BOUT_IS_FULL if too_many else Reason.TOO_FEW_TO_COVER

    def _after(self, move: Move) -> tuple["Position", bool]:
        """Return the position with the move's cards laid, and whether the bout is over."""
        if reason := self._refusal(move, defender := self.defender):
            raise IllegalMove(move, reason)
        seat, revealed = self.turn, move.revealed
        attacker, partners_place = self.attacker, self.partners_place
        hands, table, seen, taking = self.hands, self.table, self.seen, self.taking or move == TAKE
        if revealed:
            hands = (*hands[:seat], hands[seat].difference(move.laid), *hands[seat + 1 :])
            seen = seen if seen.issuperset(revealed) else seen.union(revealed)
            table = table_after(table, move)
            if move.hands_over:
                place = self._defending_place(defender)
                attacker, defender = seat, self._next_defender(defender)
                partners_place = None if place == attacker else place
        turn = next_turn(self.rules, self.out, attacker, defender, (seat, move), table, taking)
        bout_is_over = turn is None
        if turn is None:
            turn = attacker if move == TAKE else defender
        position = Position(
            rules=self.rules,
            hands=hands,
            stock=self.stock,
            trump=self.trump,
            attacker=attacker,
            turn=turn,
            table=table,
            discard=self.discard,
            taking=taking,
            seen=seen,
            lead=self.lead,
            history=self.history + ((seat, move),),  # noqa: RUF005 (unpacking would copy it twice)
            bouts=self.bouts,
            out=self.out,
            partners_place=partners_place,
        )
        return position, bout_is_over

    def _end_bout(self) -> "Position":
        """Clear the table, refill the hands, and start the next bout or end the game."""
        rules, defender = self.rules, self.defender
        hands, discard = list(self.hands), self.discard
        if self.taking:
            hands[defender] = hands[defender].union(cards_on(self.table))
        else:
            discard = discard.union(cards_on(self.table))

        drawn, stock = [0] * rules.seats, self.stock
        wanted = [max(0, HAND_SIZE - len(hand)) for hand in hands]
        if shared := rules.shares_stock and wanted[0] == wanted[1] and 0 < len(stock) < sum(wanted):
            wanted = [len(stock) // 2] * 2
        for seat in drawing_order(self.attacker, defender, rules.seats) if stock else ():
            cards, stock = stock[: wanted[seat]], stock[wanted[seat] :]
            hands[seat], drawn[seat] = hands[seat].union(cards), len(cards)

        gone = tuple([seat for seat, hand in enumerate(hands) if not hand and not is_out(self.out, seat)])
        out, outcome = ((*self.out, gone), _outcome(rules, hands)) if gone else (self.out, None)
        attacker, place = self._next_lead(defender, out, game_is_over=outcome is not None)
        starts = self._starts_after_take(place) if self.taking and not any(drawn) else (Start(place),)
        bout = Bout(
            moves=self._bout_so_far(),
            end=len(self.history),
            table=self.table,
            attacker=self.attacker,
            taken=self.taking,
            drawn=tuple(drawn),
            shared=shared,
            reach=(defender - self.attacker) % rules.seats,
            out=gone,
            starts=starts,
        )
        earlier = self.bouts
        if len(starts) > 1 and earlier:  # kept in every bout, they would grow as a square
            earlier = (*earlier[:-1], earlier[-1]._replace(starts=()))
        return self._replace(
            hands=tuple(hands),
            stock=stock,
            discard=discard,
            table=(),
            taking=False,
            attacker=attacker,
            turn=attacker,
            partners_place=None if place == attacker else place,
            bouts=(*earlier, bout),
            out=out,
            outcome=DRAW if starts.count(starts[-1]) >= REPETITIONS else outcome,
        )

    def _next_lead(self, defender: int, out: Out, game_is_over: bool) -> tuple[int, int]:
        """Return the next bout's attacker and place: the defence leads, unless it took."""
        if game_is_over and self.rules.seats > 2:
            return self.attacker, self.place
        place = (self._defending_place(defender) + self.taking) % self.rules.seats
        attacker = place if game_is_over else player_at(self.rules, out, place)
        return attacker, place if self.rules.teams else attacker

    def _starts_after_take(self, place: int) -> tuple[Start, ...]:
        earlier, defender = self._starts(), self.defender
        taken = holdings(defender, cards_on(self.table))
        return (*earlier, Start(place, earlier[-1].changes ^ _laid_by(self._bout_so_far()) ^ taken))

    def _bout_so_far(self) -> History:
        return self.history[self.bouts[-1].end if self.bouts else 0 :]

    def _starts(self) -> tuple[Start, ...]:
        if self.bouts and self.bouts[-1].starts:
            return self.bouts[-1].starts
        moves = self._bout_so_far()
        return (Start(moves[0][0] if moves else self.place),)


def next_turn(
    rules: Rules, out: Out, attacker: int, defender: int, last: tuple[int, Move], table: Table, taking: bool
) -> int | None:
    """Return the seat to move after the `last` move has left this table, or None if the bout is over."""
    seat, move = last
    if move == TAKE:
        return attacker if rules.after_take else None
    covered = seat == defender
    if covered and rules.throw_in:
        return attacker
    if not taking and uncovered(table):
        return defender
    asked = [] if covered else throwers(rules, out, attacker, defender)
    return asked[asked.index(seat) + 1] if seat in asked[:-1] else None


def _laid_by(moves: History) -> int:
    return sum(holdings(seat, move.laid) for seat, move in moves)


def _outcome(rules: Rules, hands: Sequence[frozenset[Card]]) -> Outcome | None:
    """Return the outcome if at most one side still holds cards."""
    sides = {side_of(rules, seat) for seat, hand in enumerate(hands) if hand}
    if len(sides) > 1:
        return None
    return Outcome(sides.pop()) if sides else DRAW
