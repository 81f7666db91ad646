"""`replay`: check records, and tell their games."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from game.board.game_log import game_log
from game.board.wording import SUIT_NAMES, card_name
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.engine.view_json import view_to_json
from game.management.records import RecordsCommand


class Command(RecordsCommand):
    help = "Check game records, and tell each game in words or give its result and views as JSON."

    def as_json(self, record: Record, options: dict[str, Any]) -> dict[str, Any]:
        position = record.replay()
        seats = record.rules.seats
        outcome = {"result": position.result} if seats == 2 else {"losers": position.losers}
        return {**outcome, "views": [view_to_json(view_of(position, seat)) for seat in range(seats)]}

    def in_words(self, record: Record, options: dict[str, Any]) -> Iterator[str]:
        names = [_("Player %(seat)s") % {"seat": seat} for seat in range(record.rules.seats)]
        deal, end = record.positions[0], record.replay()
        trump = {"suit": SUIT_NAMES[deal.trump.suit], "card": card_name(deal.trump)}
        yield _("Trumps: %(suit)s; the turned-up card is the %(card)s.") % trump
        for name, hand in zip(names, deal.hands, strict=True):
            cards = ", ".join(map(card_name, sorted(hand)))
            yield _("%(who)s is dealt: %(cards)s.") % {"who": name, "cards": cards}
        bouts = game_log(view_of(end, 0), names, against_durak=record.against_durak)
        for number, sentences in enumerate(bouts, start=1):
            yield _("Bout %(number)s") % {"number": number}
            yield from (f"  {sentence}" for sentence in sentences)
        if record.resigned is not None:
            yield _("%(who)s resigns.") % {"who": names[record.resigned]}
        if end.outcome is None:
            yield _("The game is not finished.")
        elif not end.outcome.losers:
            yield _("A draw!")
        elif record.rules.seats > 2:
            losers = [names[seat] for seat in end.outcome.losers]
            sentence = _("The losing team: %(who)s.") if record.rules.teams else _("%(who)s is the durak.")
            yield sentence % {"who": ", ".join(losers)}
        else:
            (durak,) = end.outcome.losers
            winner, loser = names[1 - durak], names[durak]
            yield _("%(winner)s wins; %(loser)s is the durak.") % {"winner": winner, "loser": loser}
