"""Visitors join, cancel, answer, block and fall silent, while time passes and the site restarts."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import combinations, permutations, product
from random import Random

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from game.board.notices import Refused
from game.matchmaking import matchmaker, queues
from game.matchmaking.models import Block, Matchmaker, Offer, Seeker
from game.rooms import models, store
from game.rooms.live import presence
from game.rooms.state.events import WalkOut
from game.visitors.models import Visitor

PEOPLE = 6
anybody = st.integers(0, PEOPLE - 1)
any_queue = st.sampled_from(list(queues.QUEUES))


class Queues(RuleBasedStateMachine):
    def __init__(self, club, met):
        super().__init__()
        self.club, self.met, self.savepoint = club, met, transaction.savepoint()
        self.visitors = Visitor.objects.bulk_create(Visitor(pk=str(n)) for n in range(PEOPLE))
        self.blocks, self.answers, self.rooms, presence._last_read = set(), set(), set(), None
        presence.up_since(club.now)

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(seed=st.integers())
    def have_blocked(self, seed):
        pairs = Random(seed).sample(list(permutations(range(PEOPLE), 2)), 5)
        self.blocks = {frozenset(map(str, pair)) for pair in pairs}
        Block.objects.bulk_create(Block(visitor_id=str(one), other_id=str(other)) for one, other in pairs)

    @rule(
        people=st.lists(anybody, min_size=2, max_size=4, unique=True),
        chosen=st.lists(any_queue, min_size=1, max_size=2),
    )
    def join(self, people, chosen):
        for who, queue in product(people, chosen):
            with suppress(Refused):
                matchmaker.seek(self.visitors[who], queue, f"192.0.2.{who // 2}", scripted=who > 0)
        if len(people) % 2:  # as their pages would, at once
            self.answer(silent=())

    @rule(who=anybody, seen=st.booleans())
    def cancel(self, who, seen):
        offer = Offer.objects.filter(seeker=str(who)).first()
        matchmaker.cancel(str(who), offer.seal if offer and seen else "")
        assert not Seeker.objects.filter(pk=who).exists()

    @rule(silent=st.sets(anybody, max_size=2))
    def answer(self, silent):
        for seeker in Seeker.objects.exclude(offer=None).exclude(pk__in=silent).select_related("offer"):
            if matchmaker.accept(seeker.pk, seeker.offer.seal, ""):
                self.answers.add((seeker.pk, seeker.offer.secret))
                matchmaker.look(seeker.pk)

    @rule(who=anybody)
    def lose(self, who):
        if code := matchmaker.table_of(str(who)):
            store.update(code, [WalkOut(str(who))])

    @rule(seconds=st.sampled_from([4, 11, 16, 31]), silent=st.sets(anybody, max_size=2), down=st.booleans())
    def time_passes(self, seconds, silent, down):
        places = dict(Seeker.objects.exclude(places={}).exclude(pk__in=silent).values_list("pk", "places"))
        if down:
            self.club.outage(seconds)
        else:
            self.club.now += timedelta(seconds=seconds)
            models.Heartbeat.objects.update(beat_at=self.club.now)
            Seeker.objects.filter(pk__in=places).update(seen_at=self.club.now - queues.SEEN_AGAIN)
        for who in places:
            seeker = matchmaker.look(who)
            if down and seeker:
                assert seeker.places == places[who], "an outage has cost somebody their place"
        if places:
            self.nobody_waits_in_vain()

    @invariant()
    def everybody_is_in_one_place(self):
        at_tables = Counter()
        for code, text in models.Room.objects.filter(over=False).values_list("code", "state"):
            room = store.read(code, text)
            ids = [person.visitor_id for person in room.people]
            at_tables.update(ids)
            assert len(set(ids)) == len(ids) > 1
            assert self.agree(ids)
            assert {(one, room.game.record.secret) for one in ids} <= self.answers
            self.met[room.setup.queue, len(ids)] += code not in self.rooms
            self.rooms.add(code)
        seekers = list(Seeker.objects.exclude(places={}).select_related("offer"))
        assert set((at_tables + Counter(one.pk for one in seekers)).values()) <= {1}
        for offer in Offer.objects.all():
            asked = [one for one in seekers if one.offer == offer]
            assert len(asked) == offer.people > 1
            assert self.agree(one.pk for one in asked)
            assert all(offer.queue in one.places for one in asked)
        if Matchmaker.objects.filter(
            settled_at=self.club.now
        ).exists():  # somebody has asked since time passed
            self.nobody_waits_in_vain()

    def nobody_waits_in_vain(self):
        now, up_since = self.club.now, presence.up_since(self.club.now)
        free = Seeker.objects.filter(offer=None, held_until__lte=now, seen_at__gte=up_since)
        places = [place for one in free for place in one.all_places()]
        for queue, setup in queues.QUEUES.items():
            waiting = [place for place in places if place.queue == queue]
            for group in (*combinations(waiting, 2), *combinations(waiting, setup.rules.seats)):
                long = any(now - place.since >= timedelta(seconds=30) for place in group)
                if long or len(group) == setup.rules.seats:
                    assert not self.agree(place.visitor_id for place in group), group

    def agree(self, ids):
        return not any(frozenset(pair) in self.blocks for pair in combinations(ids, 2))


def test_nobody_is_matched_wrongly_or_twice_and_nobody_waits_in_vain(club):
    met = Counter()
    options = settings(
        max_examples=10,
        stateful_step_count=20,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Queues(club, met), settings=options)
    assert met.total(), "no match was dealt"
