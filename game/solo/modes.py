"""What sets the boards apart: which game each deals, how it counts the result, and what it shows besides."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from game.ai import Level
from game.board.match import match_result
from game.board.move_input import NotAllowed
from game.board.notices import Notice
from game.board.scene import Scene
from game.board.talk import surprise
from game.board.wording import LEVEL_NAMES, own_name
from game.engine.variants import AS_USUAL, VARIANTS, Rules, extras, variant_of
from game.progress.history import record_game, result_of
from game.progress.models import Player, Result, Streak, Tally
from game.progress.rating_history import change_in, rate_game
from game.solo.daily import deal as daily_deal
from game.solo.daily import wording as daily_wording
from game.solo.daily.results import results_of
from game.solo.opponents import players_at
from game.solo.page_texts import PAGES
from game.solo.solo_game import VISITOR, SoloGame
from game.solo.table_setup import setup_context
from game.visitors import clock
from game.visitors.models import Visitor
from game.visitors.request import Request
from game.visitors.sharing import address_for_others

STREAK_FOR_PROMOTION = 3
FORGOTTEN_AFTER = timedelta(hours=1)


class Mode:
    """One board against computers. Its name is that of its route, and its kind in the statistics."""

    templates: str  # the folder with its board.jinja and page.html
    counted = True
    hints = True
    expired = Notice.EXPIRED  # for a press on a game that is no longer there

    def __init__(self, name: str) -> None:
        self.name, self.texts = name, PAGES[name]

    def resume(self, visitor: Visitor, stored: SoloGame | None) -> SoloGame | None:
        """Return the game to play now, given the one that is stored."""
        return stored

    def deal(self, visitor: Visitor) -> SoloGame | None:
        """Return a game for a board that has none, if this board deals by itself."""
        return None

    def next_game(self, visitor: Visitor, finished: SoloGame, cut: str, stronger: bool) -> SoloGame:
        raise NotAllowed("again")

    def after_press(self, visitor: Visitor, before: SoloGame, after: SoloGame) -> SoloGame:
        """Return the game to save after a press."""
        return after

    def count(self, visitor: Visitor, game: SoloGame) -> None:
        """Put a game that has just ended into the history, the tallies and the rating."""
        record = game.record
        seats = players_at(record.rules.seats, VISITOR, game.level)
        players = [Player(level=game.level, face=seat.face) for seat in seats]
        players[VISITOR] = Player(visitor_id=visitor.pk, hints=game.hints)
        record_game(record, self.name, players, game.day)
        if not self.why_unrated(game):
            rate_game(visitor, game.level, record.rules.seats, result_of(record, VISITOR), game.step)

    def why_unrated(self, game: SoloGame) -> Any:
        """Return why a finished game stays out of the rating, if it does. Help never excuses a loss."""
        if game.record.rules.teams:
            return _("A game in teams does not change the rating.")
        if game.hints and result_of(game.record, VISITOR) != Result.LOSS:
            return _("You took a hint, so this game does not change the rating.")
        return None

    def scene(self, game: SoloGame) -> Scene:
        return replace(game.scene(counted=self.counted), hints=self.hints)

    def context(self, request: Request, game: SoloGame | None) -> dict[str, Any]:
        """Return what this board's own templates need."""
        return {}

    def ending(self, request: Request, game: SoloGame) -> dict[str, Any]:
        """Return what this board adds to the end of a game."""
        rated = change_in(request.visitor, game.step)
        return {"rated": rated, "why_unrated": not rated and self.why_unrated(game)}

    def ended_long_ago(self, visitor: Visitor) -> bool:
        """Tell whether the finished game on this board should give way to an offer of the next."""
        last = Player.objects.history_of(visitor).filter(game__kind=self.name).first()
        return last is not None and timezone.now() - last.game.finished_at >= FORGOTTEN_AFTER


class Variant(Mode):
    """One on one, at the level and under the house rules of the visitor's settings."""

    templates = "solo/variant"

    def resume(self, visitor: Visitor, stored: SoloGame | None) -> SoloGame | None:
        if stored and stored.untouched:
            return stored.under(visitor.rules(self.name), Level(visitor.level))
        return stored

    def deal(self, visitor: Visitor) -> SoloGame:
        return SoloGame.deal(visitor.rules(self.name), Level(visitor.level))

    def next_game(self, visitor: Visitor, finished: SoloGame, cut: str, stronger: bool) -> SoloGame:
        if stronger and (level := _promotion(visitor, Tally.of(visitor, self.name, finished.level))):
            visitor.update(level=level)
        return finished.again(visitor.rules(self.name), Level(visitor.level), cut)

    def after_press(self, visitor: Visitor, before: SoloGame, after: SoloGame) -> SoloGame:
        """Offer the usual house rules once: after the first bout in which ours would surprise."""
        bouts = after.position.bouts
        cleared = not after.lingering and (before.lingering or len(bouts) > len(before.position.bouts))
        if visitor.usual_offered or not cleared or not surprise(after.record.rules, bouts[-1], after.seat):
            return after
        visitor.update(usual_offered=True)
        return replace(after, offer_at=len(bouts))

    def context(self, request: Request, game: SoloGame | None) -> dict[str, Any]:
        if game is None:
            return {}
        visitor = request.visitor
        unusual = not all(getattr(visitor, rule) for rule in AS_USUAL)
        return {
            "score": partial(_score, visitor, self.name),  # a page that has it already keeps it
            "usual_on_offer": unusual and game.offer_at == len(game.position.bouts),
            "usual_applies_now": unusual
            and game.untouched
            and game.record.rules.throw_in
            and not game.choice.armed,
        }

    def ending(self, request: Request, game: SoloGame) -> dict[str, Any]:
        # A level's face is the same opponent in every game, so the score is the one against that level.
        against = Tally.of(request.visitor, self.name, game.level)
        promotion = _promotion(request.visitor, against)
        return super().ending(request, game) | {
            "counts": (against.wins, against.losses),
            "promotion": promotion and LEVEL_NAMES[promotion],
        }


class Table(Mode):
    """The seats, the rules and the level that the visitor has chosen in its form."""

    templates = "solo/table"

    def next_game(self, visitor: Visitor, finished: SoloGame, cut: str, stronger: bool) -> SoloGame:
        return finished.again(finished.record.rules, finished.level, cut)

    def context(self, request: Request, game: SoloGame | None) -> dict[str, Any]:
        return {
            "setup": partial(setup_context, request.visitor, game),  # only a whole page has the form
            "game_name": game and own_name(game.record.rules),
            "two_seats": game and game.record.rules.seats == 2,
        }

    def ending(self, request: Request, game: SoloGame) -> dict[str, Any]:
        others = [player.name for player in players_at(game.record.rules.seats, VISITOR, game.level)[1:]]
        site = address_for_others(request, request.path).link
        # On the screen the visitor is "you", and in the line that they pass on, "me".
        shown, shared = (
            match_result([own, *others], game.losses, game.match, site)
            for own in (
                pgettext("the durak of the evening", "you"),
                pgettext("the durak of the evening", "me"),
            )
        )
        match = shown and shared and shared._replace(headline=shown.headline)
        return super().ending(request, game) | {"counts": game.losses, "match": match}


class Daily(Mode):
    """The same cards and the same opponent for everyone, and one try."""

    templates = "solo/daily"
    hints = False
    expired = Notice.NEW_DAY

    def resume(self, visitor: Visitor, stored: SoloGame | None) -> SoloGame | None:
        if stored and daily_deal.is_current(stored):
            return stored
        # After the clock has jumped, today may be a day that was played before.
        played = results_of(visitor).filter(game__day=clock.today()).first()
        return daily_deal.finished_game(played.game) if played else None

    def deal(self, visitor: Visitor) -> SoloGame:
        return daily_deal.game_of(clock.today())

    def count(self, visitor: Visitor, game: SoloGame) -> None:
        assert game.day
        super().count(visitor, game)
        Streak.of(visitor).extend(game.day)

    def why_unrated(self, game: SoloGame) -> Any:
        if not daily_deal.is_sealed(game) and result_of(game.record, VISITOR) != Result.LOSS:
            return _("The deck was published at midnight, so this game does not change the rating.")
        return None

    def scene(self, game: SoloGame) -> Scene:
        # Giving up at once must not be a way to see the opponent's cards.
        unseen = daily_deal.is_sealed(game) and game.record.resigned is not None
        return replace(super().scene(game), revealed={}) if unseen else super().scene(game)

    def context(self, request: Request, game: SoloGame | None) -> dict[str, Any]:
        return {
            "days": partial(daily_wording.earlier_days, request),  # only a whole page has them
            "streak": game and game.day and Streak.of(request.visitor).on(game.day),
        }

    def ending(self, request: Request, game: SoloGame) -> dict[str, Any]:
        assert game.day
        return super().ending(request, game) | {"results": daily_wording.summary(request, game.day)}

    def ended_long_ago(self, visitor: Visitor) -> bool:
        return False  # there is no next game today, and the others' results are still coming in


class Practice(Mode):
    """A game replayed from a review. It counts for nothing."""

    templates = "solo/practice"
    counted = False

    def resume(self, visitor: Visitor, stored: SoloGame | None) -> SoloGame | None:
        return stored and replace(stored, level=Level(visitor.practice_level or stored.level))

    def count(self, visitor: Visitor, game: SoloGame) -> None:
        pass

    def context(self, request: Request, game: SoloGame | None) -> dict[str, Any]:
        rules = game.record.rules if game else Rules()
        board = variant_of(rules) if extras(rules).keys() <= set(AS_USUAL) else TABLE.name
        return {"own_board": f"solo:{game.origin if game and game.origin in MODES else board}"}

    def ending(self, request: Request, game: SoloGame) -> dict[str, Any]:
        return {}


TABLE, DAILY, PRACTICE = Table("table"), Daily("daily"), Practice("practice")
MODES = {mode.name: mode for mode in (*map(Variant, VARIANTS), TABLE, DAILY, PRACTICE)}


def _score(visitor: Visitor, kind: str) -> tuple[int, int, int]:
    total = Tally.objects.filter(visitor=visitor.pk, kind=kind, group=Tally.ALL)
    return next(iter(total.values_list("wins", "draws", "losses")), (0, 0, 0))


def _promotion(visitor: Visitor, against: Tally) -> Level | None:
    """Return the next level up, once a streak has earned it, unless one as high is chosen already."""
    stronger = list(Level)[list(Level).index(Level(against.group)) + 1 :]
    earned = against.streak >= STREAK_FOR_PROMOTION
    return stronger[0] if stronger and earned and visitor.level not in stronger else None
