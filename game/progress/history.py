"""Storing a finished game, and counting it for each visitor who played."""

import json
from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils import timezone

from game.engine.bout import pogony
from game.engine.deal import dealt_hand
from game.engine.link import link_of
from game.engine.record import Record, record_to_json
from game.engine.variants import VARIANTS, Rules, rules_to_json
from game.progress import people_rating
from game.progress.models import Game, Player, Result, Tally
from game.visitors import clock
from game.visitors.models import Visitor

GAMES_KEPT = 1000  # for each visitor


@transaction.atomic
def record_game(
    record: Record,
    kind: str,
    players: Sequence[Player],
    day: date | None = None,
    room: str = "",
    rated: bool = False,
) -> None:
    """Store a finished game with its players, who are unsaved rows in the order of their seats.

    `rated` is for two strangers. A game against computers is rated by its board.
    """
    ids = [player.visitor_id for player in players]
    visitors = Visitor.objects.select_for_update().filter(pk__in=ids).order_by("pk").in_bulk()
    if not visitors:
        return
    game = Game.objects.create(
        kind=kind,
        finished_at=timezone.now(),
        link=link_of(record),
        rules=rules_to_json(record.rules),
        resigned=record.resigned is not None,
        room=room,
        day=day,
        sealed_until=day and clock.end_of(day),
        record=json.dumps(record_to_json(record), separators=(",", ":")),
    )
    for seat, player in enumerate(players):
        player.game, player.seat, player.result = game, seat, result_of(record, seat)
        if player.visitor_id and player.visitor_id not in visitors:  # erased during the game
            player.visitor_id, player.name, player.face = None, "", ""
    if rated and len(visitors) == len(players):
        people_rating.rate_game(*players)
    Player.objects.bulk_create(players)
    for player in players:
        if player.visitor_id:
            _count(visitors[player.visitor_id], record, player, players)
            oldest = Player.objects.filter(visitor=player.visitor_id).order_by("-pk")[GAMES_KEPT:]
            Player.objects.filter(pk__in=oldest.values("pk")).anonymize()


def result_of(record: Record, seat: int) -> Result:
    losers = record.replay().losers
    return Result.DRAW if not losers else Result.LOSS if seat in losers else Result.WIN


def table_group(rules: Rules) -> str:
    """Name a table's tally. Not being the durak is easier among six than among three."""
    return f"{rules.seats} in teams" if rules.teams else f"{rules.seats} seats"


def with_pogony(record: Record, seat: int) -> bool:
    """Return whether this seat gave pogony, or got them."""
    position = record.replay()
    if record.resigned is not None or not position.losers:
        return False
    last = position.bouts[-1]
    sixes = pogony(last)
    gave = any(mover == seat and set(move.cards).intersection(sixes) for mover, move in last.moves)
    return bool(sixes) and (last.defender == seat or gave or record.rules.seats == 2)


def _count(visitor: Visitor, record: Record, player: Player, players: Sequence[Player]) -> None:
    game, groups = player.game, [Tally.ALL]
    if not game.room:
        groups += [players[1].level, Tally.WITH_HINTS if player.hints else Tally.WITHOUT_HINTS]
    if game.kind not in VARIANTS:
        groups.append(table_group(record.rules))
    for group in groups:
        tally = Tally.of(visitor, game.kind, group)
        tally.add(player.result, with_pogony(record, player.seat))
        # Not for the daily deal, whose cards are still a secret.
        if group == Tally.ALL and game.kind in VARIANTS:
            _count_trumps(tally, record)
        tally.save()


def _count_trumps(tally: Tally, record: Record) -> None:
    # Redealt hands count too: leaving them out would tilt the average away from chance.
    for deck in (*map(record.deck_after, range(len(record.redeals))), record.deck):
        own, computers = (
            sum(card.suit == deck[-1].suit for card in dealt_hand(deck, seat)) for seat in (0, 1)
        )
        tally.deals += 1
        tally.trumps += own
        tally.computer_trumps += computers
