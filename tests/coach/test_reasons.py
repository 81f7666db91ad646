"""Each kind of reason, held to the engine by checks that share no code with the coach."""

from collections import Counter
from functools import cache
from random import Random
from statistics import fmean

import pytest
from django.utils import translation

from game.board.reasons import odds_sentence, reason_sentence
from game.board.wording import card_name
from game.coach.kinds import LESSON_OF, MERITS, Kind, Why, why_from_json, why_to_json
from game.coach.lines import likely_lines, main_line
from game.coach.reasons import reasons
from game.engine.bout import cards_on, uncovered
from game.engine.cards import SPADES, parse_cards
from game.engine.moves import TAKE, Verb, parse_move
from game.engine.seat_view import imagine, view_of
from game.engine.seating import side_of
from game.engine.variants import NAMED_GAMES, VARIANTS, Rules
from game.puzzles.collection import Grade, puzzles_of
from tests.games import after, random_game, random_tables

TABLES = (*VARIANTS.values(), Rules(seats=4, teams=True, deck=24), *random_tables(4, "reasons"))
CUSTOMS = (
    NAMED_GAMES["proezdnoy"],
    NAMED_GAMES["yaponsky"],
    Rules(seats=4, transfer=True, show_trump=True, no_first_transfer=True, spades_only=True),
)
HIGH_SPADES = ("Js", "Qs", "Ks", "As")


class Facts:
    """What the engine says of one line. Each method is a kind's claim, as docs/coach.md gives it."""

    def __init__(self, line, why, other_move):
        self.line, self.why, self.other, self.cards = line, why, other_move, set(why.cards)
        self.start, self.after = line[:2]
        self.me, self.move, self.trumps = self.start.turn, self.after.history[-1][1], self.start.trump.suit
        self.end = next(one for one in line if len(one.bouts) > len(self.start.bouts))
        self.bout, self.hand = self.end.bouts[-1], self.start.hands[self.me]
        self.allies = side_of(self.start.rules, self.me)
        self.foes = set(range(self.start.rules.seats)) - set(self.allies)
        self.laid = set(self.move.laid)
        self.left = (
            self.hand | set(cards_on(self.start.table)) if self.move == TAKE else self.hand - self.laid
        )
        later = self.end.history[len(self.after.history) :]
        self.thrown = self.laid.union(
            *(move.cards for seat, move in later if (seat, move.verb) == (self.me, "attack"))
        )

    def answers(self, position=None):
        position = position or self.after
        return position._replace(turn=position.defender).legal() if position.table else []

    def defends(self, position, allowed, may_transfer=True):
        """Every order of covers is tried."""
        if not uncovered(position.table):
            return True
        if may_transfer and any(move.verb is Verb.SHOW for move in self.answers(position)):
            return True  # it costs no card
        return any(
            (move.verb is Verb.TRANSFER and may_transfer)
            or self.defends(position._replace(turn=position.defender).lay(move), allowed)
            for move in self.answers(position)
            if move.laid and all(map(allowed, move.laid)) and (may_transfer or move.verb is Verb.BEAT)
            if move.verb is Verb.TRANSFER or move.cards[0] == uncovered(position.table)[0]
        )

    def throw_ins(self):
        """The positions after each single card that can now be thrown in against the mover."""
        after = self.after
        if not after.table or after.defender != self.me or not (after.rules.throw_in or after.taking):
            return {}
        asked = [after._replace(turn=seat) for seat in after.throwers]
        return {move.cards[0]: one.lay(move) for one in asked for move in one.legal() if len(move.cards) == 1}

    def exits(self, seats):
        whole = any(
            set(move.cards) == self.end.hands[self.end.turn] == self.cards for move in self.end.legal()
        )
        return whole and self.end.turn in seats and not self.end.stock

    def took(self):
        return self.bout.taken and self.bout.defender == self.me

    def cheaper_will_do(self):
        (card,) = self.cards
        price = (card.suit == self.trumps, card.rank)
        paid = set(self.other.laid) - self.laid
        return card in self.laid and all((one.suit == self.trumps, one.rank) < price for one in paid)

    def goes_out(self):
        return not self.end.hands[self.me]

    def keeps_an_exit(self):
        return self.exits([self.me])

    def helps_partner_out(self):
        return self.leave(set(self.allies) - {self.me})

    def leave(self, seats):
        gone = {seat for group in self.start.out for seat in group}
        return any(not self.end.hands[seat] for seat in seats - gone)

    def cannot_be_covered(self):
        return not self.defends(self.after, lambda card: True)

    def forces_a_take(self):
        return self.bout.taken and self.bout.defender != self.me

    def forces_a_trump(self):
        assert all(card.suit == self.trumps for card in self.cards)
        return not self.defends(
            self.after, lambda card: card not in self.cards if self.cards else card.suit != self.trumps
        )

    def forces_a_high_card(self):
        return not self.defends(
            self.after, lambda card: card.suit != self.trumps and str(card)[0] not in "JQKA"
        )

    def sheds_more(self):
        kept = self.end.hands[self.me]
        drawn = [card for card in self.start.stock if card in kept]
        by_strength = sorted(
            [*drawn[-1:], *self.cards], key=lambda card: (card.suit == self.trumps, card.rank)
        )
        prized = [card for card in self.cards if self.start.rules.spades_only and str(card) in HIGH_SPADES]
        outdone = all(self.start.beats(last, card) for card in prized for last in drawn[-1:])
        return not self.cards & kept and by_strength[-1:] == drawn[-1:] and outdone

    def sets_up_a_throw_in(self):
        return self.cards <= self.thrown if self.cards else self.thrown > self.laid

    def draws_the_trump(self):
        drawer = next(one for one in self.line if not one.stock).hands[self.me]
        return self.cards == {self.start.stock[-1]} <= drawer

    def picks_up_a_trump(self):
        return self.cards <= self.left - self.hand and {card.suit for card in self.cards} == {self.trumps}

    def picks_up_a_pair(self):
        is_set = len(self.cards) > 1 == len({card.rank for card in self.cards})
        return is_set and self.cards <= self.left and not self.cards <= self.hand

    def hands_over(self):
        covers = [cover for _, cover in self.bout.table if cover]
        dear = any(card.suit == self.trumps or str(card)[0] in "JQKA" for card in covers)
        return self.bout.defender in self.foes and (self.bout.taken or dear)

    def yields_the_lead(self):
        following = self.line[-1].bouts[len(self.end.bouts) :][:1]
        beaten = [bout for bout in following if bout.defender == self.me and not bout.taken]
        return self.end.turn != self.me and any(
            {cover for _, cover in bout.table} == self.cards for bout in beaten
        )

    def spends_a_trump(self):
        return self.cheaper_will_do() and self.why.cards[0].suit == self.trumps

    def spends_a_high_card(self):
        return self.cheaper_will_do() and self.why.cards[0].suit != self.trumps

    def spends_a_spade(self):
        (card,) = self.cards
        assert self.start.rules.spades_only
        assert card.suit == SPADES
        paid = set(self.other.laid) - self.laid
        return card in self.laid and not any(self.start.beats(one, card) for one in paid)

    def reveals_a_trump(self):
        (card,) = self.cards
        assert card.suit == self.trumps
        assert card not in {self.start.trump}.union(*(move.cards for _, move in self.start.history))
        return card in self.move.cards and card in self.after.hands[self.me]

    def covers_too_dearly(self):
        return self.move.verb is Verb.BEAT and self.laid == self.cards and self.other == TAKE

    def costs_a_trump(self):
        return any(card.suit == self.trumps for card in self.hand - self.end.hands[self.me])

    def breaks_a_pair(self):
        is_set = self.cards <= self.hand and len({card.rank for card in self.cards}) == 1
        return is_set and 0 < len(self.cards & self.laid) < len(self.cards)

    def gives_a_rank(self):
        if named := set(self.why.cards[1:]):
            return named <= set(self.throw_ins())
        new = {card.rank for card in self.laid} - {card.rank for card in cards_on(self.start.table)}
        return any(card.rank in new for card in self.throw_ins())

    def invites_a_take(self):
        return any(not self.defends(one, lambda card: True, False) for one in self.throw_ins().values())

    def allows_a_transfer(self):
        can = any(move.verb in ("transfer", "show") for move in self.answers())
        return can and self.after.defender != self.me and not self.after.taking

    def leaves_no_cover(self):
        (card,) = self.cards
        assert any(card in self.start.hands[seat] for seat in self.foes)
        return not any(self.start.beats(own, card) for own in self.left)

    def bares_a_suit(self):
        return self.why.suit not in {card.suit for card in self.left}

    def loses_the_lead(self):
        return bool(self.end.hands[self.me]) and (self.end.outcome is not None or self.end.turn != self.me)

    def ends_in_a_take(self):
        return self.took()

    def picks_up_more(self):
        return self.took() and bool(
            set(cards_on(self.bout.table)) - self.hand - set(cards_on(self.start.table))
        )

    def feeds_the_taker(self):
        return any(self.cards & self.end.hands[seat] for seat in self.foes)

    def lets_shed(self):
        return self.cards <= self.end.discard and self.cards <= {cover for _, cover in self.bout.table}

    def lets_out(self):
        return self.leave(self.foes)

    def gives_an_exit(self):
        return self.exits(self.foes)

    def strands_a_card(self):
        return self.line[-1].outcome and self.cards <= self.line[-1].hands[self.me]

    @property
    def next_end(self):
        """The position after the next bout, or after this one if it ends the game."""
        return next((one for one in self.line if len(one.bouts) == len(self.end.bouts) + 1), self.end)

    def takes_next_among(self, seats):
        bout = self.next_end.bouts[-1]
        return self.next_end is not self.end and bout.taken and bout.defender in seats

    def leaves_next_among(self, seats):
        return any(self.end.hands[seat] and not self.next_end.hands[seat] for seat in seats)

    def takes_next(self):
        return self.takes_next_among([self.me])

    def forces_the_next_take(self):
        return self.takes_next_among(self.foes)

    def goes_out_next(self):
        return self.leaves_next_among([self.me])

    def lets_out_next(self):
        return self.leaves_next_among(self.foes)

    def runs_out_of_trumps(self):
        hand = self.next_end.hands[self.me]
        return hand and self.trumps not in {card.suit for card in hand}


def played_on(position, move, rng, to_the_end):
    """Cheap cards for the most part, and no network."""
    line = [position, position.play(move)]
    while (now := line[-1]).outcome is None and (now.table or to_the_end or 0 < len(now.stock) < 4):
        cheap = sorted(now.legal(), key=lambda move: (not move.laid, sum(move.laid) - 40 * len(move.laid)))
        line.append(now.play(cheap[0] if rng.random() < 0.8 else rng.choice(cheap)))
    return line


@cache
def found():
    rng = Random(0)
    met = [one for rules in TABLES for seed in (2, 3) for one in random_game(seed, rules).positions]
    choices = [one for one in met if 1 < len(one.legal()) < 40]
    early, late = ([one for one in choices if (len(one.stock) < 4) == wanted] for wanted in (False, True))
    endings = [puzzle.position for puzzle in puzzles_of("podkidnoy", Grade.EASY)]
    return reasons_in(rng.sample(early, 100) + rng.sample(late, 250) + endings, rng) + found_under_customs()


@cache
def found_under_customs():
    """Above all where a trump can be shown, now or in reply, and where a spade can be laid."""
    rng = Random(0)
    met = [one for rules in CUSTOMS for seed in range(6) for one in random_game(seed, rules).positions]
    showing = [at for at, one in enumerate(met) if any(move.verb is Verb.SHOW for move in one.legal())]
    spades = [
        one
        for one in met
        if one.rules.spades_only and any("s" in str(move)[-1] for move in one.legal() if move.cards)
    ]
    positions = [met[at - back] for at in showing for back in (0, 0, 1)] + rng.sample(spades, 120)
    return reasons_in([one for one in positions if 1 < len(one.legal()) < 40], rng)


def reasons_in(positions, rng):
    """Every reason that is found for a pair of moves in each, with the lines that it was read from."""
    cases = []
    for position in positions:
        view, moves = view_of(position, position.turn), rng.sample(position.legal(), 2)
        is_open = position.rules.seats == 2 and view.stock < 2
        far = is_open or (view.stock < 4 and rng.random() < 0.15)
        deals = [imagine(view, rng) for _ in range(1 if is_open else 5)]
        lines = [[played_on(deal, move, rng, far) for deal in deals] for move in moves]
        for order in (1, -1):
            cases += [
                (view, why, moves[::order], lines[::order]) for why in reasons(view, *lines[::order], is_open)
            ]
    return cases


def shares(why, moves, lines):
    """How often the claim holds after the better move, and after the worse one."""
    return tuple(
        round(fmean(bool(getattr(Facts(line, why, other), why.kind)()) for line in side), 2)
        for side, other in zip(lines, reversed(moves), strict=True)
    )


@pytest.mark.parametrize("kind", Kind)
def test_each_reason_holds_for_one_move_and_not_the_other(kind):
    rng, cases = Random(0), [case for case in found() if case[1].kind is kind]
    assert cases
    for view, why, moves, lines in (
        cases[:40] + [case for case in found_under_customs() if case[1].kind is kind][:20]
    ):
        certain = (1, 0) if kind in MERITS else (0, 1)
        assert shares(why, moves, lines) == (why.odds or certain), (why, moves, lines[0][0][0])
        if why.odds:
            own, other = why.odds if kind in MERITS else reversed(why.odds)
            assert own - 0.24 > other <= 0.5
        elif not why.in_main_line:  # so it must hold in other deals too, however they are played
            deals = [imagine(view, rng) for _ in range(2)]
            fresh = [[played_on(deal, move, rng, False) for deal in deals] for move in moves]
            assert shares(why, moves, fresh) == certain, (why, moves, deals)


def test_no_trump_is_said_to_be_forced_out_by_spades_that_it_cannot_cover():
    forcing = [case for case in found_under_customs() if case[1].kind is Kind.FORCES_A_TRUMP]
    tables = [uncovered(lines[0][0][1].table) for view, _, _, lines in forcing if view.rules.spades_only]
    assert tables
    assert all({card.suit for card in table} != {SPADES} for table in tables)


def test_a_reason_given_the_wrong_way_round_would_be_noticed():
    kinds = Counter()
    for _view, why, moves, lines in found()[::7]:
        right = why.odds or ((1, 0) if why.kind in MERITS else (0, 1))
        kinds[shares(why, moves[::-1], lines[::-1]) == right] += 1
    assert kinds[False] > 100
    assert not kinds[True]


@pytest.mark.parametrize("language", ["ru", "en"])
def test_every_kind_has_words_a_lesson_and_a_stored_form(language):
    samples = {
        (why.kind, bool(why.odds), len(why.cards)): (view, why, moves) for view, why, moves, _ in found()
    }
    for view, why, moves in samples.values():
        with translation.override(language):
            sentence, odds = reason_sentence(why, *moves, view, card_name), odds_sentence(why)
        assert sentence.startswith("Если " if language == "ru" else "If you ")
        assert sentence.isascii() == (language == "en") or "’" in sentence or "“" in sentence
        assert "  " not in sentence
        assert bool(odds) == bool(why.odds)
        assert why_from_json(why_to_json(why)) == why
    assert set(LESSON_OF) == set(Kind)
    assert why_from_json("ONLY_WIN") is why_from_json({"kind": "gone"}) is None


@pytest.mark.parametrize(
    ("table", "better", "worse", "kind", "cards", "sentence"),
    [
        ("8s", "take", "beat 8s 6c", "covers_too_dearly", "6c", "а не взять, отбой будет стоить вам козыря"),
        ("8s", "take", "beat 8s As", "covers_too_dearly", "As", "Если отбиться тузом пик, а не взять"),
        ("8s 8d", "take", "beat 8s As", "picks_up_more", "", "побить восьмёрку пик тузом пик"),
        ("8s 8d", "beat 8d 6c", "beat 8s As", "ends_in_a_take", "", "а не восьмёрку бубен шестёркой треф"),
        ("", "attack 6h 6c", "attack 6h", "sheds_more", "6c", "а не только шестёркой червей"),
        ("", "attack 6c", "attack 6h", "forces_a_trump", "", "отдать козырь постарше или взять"),
        ("", "attack 6h", "attack As", "forces_a_trump", "", "придётся отдать козырь или взять"),
        ("", "attack 6h", "attack 6c", "feeds_the_taker", "6c", "заберёт ваш козырь, шестёрку треф"),
    ],
)
def test_a_sentence_says_what_a_player_would(table, better, worse, kind, cards, sentence):
    defending = f"; attacker: 1; table: {table}" if table else ""
    view = view_of(after(f"trump: c; hand 0: 6h 6c As; hand 1: 9h 9d Kc{defending}"), 0)
    why = Why(Kind(kind), parse_cards(cards))
    with translation.override("ru"):
        assert sentence in reason_sentence(why, parse_move(better), parse_move(worse), view, card_name)


@pytest.mark.parametrize(
    ("better", "worse", "kind", "cards", "words"),
    [
        ("attack As", "attack 6h", "cannot_be_covered", "As", "пику козырем не побить"),
        ("attack 6h", "attack As", "bares_a_suit", "As", "не останется пик, а козырем пику не побить"),
        ("attack 6h", "attack As", "leaves_no_cover", "9s", "козырь её не бьёт"),
    ],
)
def test_a_sentence_says_that_a_spade_cannot_be_trumped_only_where_that_is_so(
    better, worse, kind, cards, words
):
    why = Why(Kind(kind), parse_cards(cards), suit=SPADES)
    for rules in ("piki", "podkidnoy"):
        view = view_of(after(f"rules: {rules}; hand 0: 6h 6c As; hand 1: 9s 9d Kc"), 0)
        with translation.override("ru"):
            sentence = reason_sentence(why, parse_move(better), parse_move(worse), view, card_name)
        assert (words in sentence) == (rules == "piki")


def test_the_manual_lists_every_kind(settings):
    manual = (settings.PACKAGE_DIR.parent / "docs" / "coach.md").read_text(encoding="utf-8")
    assert [kind for kind in Kind if f"- `{kind}`: " not in manual] == []


@pytest.mark.parametrize("rules", TABLES + CUSTOMS, ids=str)
def test_both_moves_are_followed_in_the_same_deals_which_fit_the_view(rules):
    position = next(one for one in random_game(2, rules).positions[12:] if len(one.legal()) > 1)
    view = view_of(position, position.turn)
    first, second = likely_lines(view, view.legal[:2])
    assert [line[0] for line in first] == [line[0] for line in second]
    assert {view_of(line[0], view.seat) for line in first} == {view}
    assert len({line[0].hands for line in first}) > 5
    for line in first:
        cards = [card for hand in line[0].hands for card in hand] + list(line[0].stock)
        assert sorted(cards) == sorted(set(position.stock).union(*position.hands))
        assert not line[-1].table


@pytest.mark.parametrize("variant", ["podkidnoy", "perevodnoy"])
def test_a_main_line_ends_in_the_proven_result(variant):
    for puzzle in puzzles_of(variant, Grade.MEDIUM)[:8]:
        line, proven = main_line(view_of(puzzle.position, 0), puzzle.solution, 1 if puzzle.wins else 0.5)
        assert (proven, line[-1].result) == (True, 0 if puzzle.wins else "draw")
