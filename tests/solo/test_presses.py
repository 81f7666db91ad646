"""A state machine of presses: offered ones, stale ones, nonsense, reloads and changes of settings."""

from collections import Counter
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from game.board.move_input import Action
from game.engine.cards import DECK, spell
from game.engine.record import record_from_json, record_to_json
from tests.client import Visitor

LABELS = {"attack": "Ходи", "transfer": "Перевести", "beat": "Отбить"}
presses = st.builds(
    lambda action, cards: " ".join((action, *map(str, cards))),
    st.sampled_from([action for action in Action if action not in (Action.HINT, Action.PRESET)]),
    st.lists(st.sampled_from(DECK), max_size=2),
)


class Presses(RuleBasedStateMachine):
    @initialize(
        slot=st.sampled_from(["podkidnoy", "perevodnoy", "prostoy"]),
        deal=st.integers(0, 99),
        twice=st.booleans(),
    )
    def sit_down(self, slot, deal, twice):
        self.slot, self.endings, self.old_positions = slot, set(), []
        self.visitor = Visitor("/" if slot == "podkidnoy" else f"/{slot}/")
        self.choose(twice, after_take=False)
        with patch("game.solo.solo_game.new_secret", lambda: f"{deal:032x}"):
            self.visitor.press("deal")

    @rule(picks=st.lists(st.integers(0, 99), min_size=1, max_size=6))
    def press_what_is_offered(self, picks):
        for pick in picks:
            visitor, before = self.visitor, self.visitor.stored
            offered = [do for do in visitor.offered if do != "hint" and (do != "resign" or pick > 90)]
            do = offered[pick % len(offered)]
            label = visitor.text(f'.buttons .primary[value="{do}"]')
            lifted = visitor.cards("#board", ":is(.laid, .raised, .armed)")
            self.old_positions.append(before.step)
            visitor.press(do)
            assert bool(visitor.page.select("#notice")) == (do == "preset")  # which says what it changed
            if label in LABELS.values() and (made := visitor.stored.record.moves[len(before.record.moves) :]):
                assert (LABELS[made[0].verb], spell(made[0].laid)) == (label, spell_of(lifted, before))
            self.note_ending()

    @rule(do=presses | st.text(max_size=8))
    def press_anything(self, do):
        before = self.visitor.stored
        self.visitor.post(do)
        assert self.visitor.response.status_code == 200
        if self.visitor.page.select("#notice"):
            assert self.visitor.stored == before
        self.note_ending()

    @precondition(lambda self: self.old_positions)
    @rule(pick=st.integers(0, 99))
    def press_on_an_old_page(self, pick):
        before, offered = self.visitor.stored, [do for do in self.visitor.offered if do != "preset"]
        self.visitor.post(
            offered[pick % len(offered)], position=self.old_positions[pick % len(self.old_positions)]
        )
        assert self.visitor.stored == before

    @rule()
    def reload(self):
        visitor = self.visitor
        shown = visitor.offered, visitor.cards("#board"), visitor.text("#status")
        visitor.reload()
        assert (visitor.offered, visitor.cards("#board"), visitor.text("#status")) == shown

    @rule(twice=st.booleans(), after_take=st.booleans())
    def choose(self, twice, after_take):
        self.visitor.choose(
            **{name: "on" for name, on in {"confirm": twice, "after_take": after_take}.items() if on}
        )

    def note_ending(self):
        if self.visitor.state == "over":
            self.endings.add(self.visitor.stored.next_secret)

    @invariant()
    def the_record_is_a_legal_game(self):
        record = self.visitor.stored.record
        assert record_from_json(record_to_json(record)).replay() == record.replay()

    @invariant()
    def there_is_a_way_on_and_no_card_twice(self):
        assert set(self.visitor.offered) - {"hint"}
        assert max(Counter(self.visitor.cards(":is(#hand, #table, #stock, #opponent)")).values()) == 1

    @invariant()
    def each_game_is_counted_once(self):
        assert self.visitor.tally().games == len(self.endings)


def spell_of(lifted, sitting):
    """Those of the lifted cards that are the visitor's own: a target may be marked too."""
    return [card for card in spell(sitting.position.hands[0]) if card in lifted]


def test_any_presses_leave_a_legal_game_that_can_go_on(db, plain_computer):
    options = settings(
        max_examples=12, stateful_step_count=25, derandomize=True, deadline=None, database=None
    )
    run_state_machine_as_test(Presses, settings=options)
