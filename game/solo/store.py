"""Where games are kept: a key of the session for each board, so that tabs on two boards never collide."""

from dataclasses import replace

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction

from game.board.scene import State
from game.engine.variants import VARIANTS
from game.progress.history import file_game
from game.progress.rating_history import rate_game
from game.progress.streak import extend_streak
from game.progress.tallies import load_score, save_score
from game.solo.daily.deal import is_current
from game.solo.daily.results import file_result
from game.solo.serialization import game_from_json, game_to_json
from game.solo.solo_game import SoloGame
from game.visitors.days import end_of, has_turned
from game.visitors.pages import DAILY, PRACTICE, TABLE
from game.visitors.preferences import load_preferences
from game.visitors.sessions import load, save


def has_game(session: SessionBase, slot: str) -> bool:
    """Whether anything is stored in the slot, readable or not."""
    return f"game:{slot}" in session


def games_in_progress(session: SessionBase) -> set[str]:
    """The boards on which the visitor has moved, and not yet finished."""
    sittings = {slot: load_sitting(session, slot) for slot in (*VARIANTS, TABLE, DAILY)}
    return {
        slot
        for slot, game in sittings.items()
        if game and not game.untouched and game.state is not State.OVER
    }


def load_sitting(session: SessionBase, slot: str) -> SoloGame | None:
    """The stored game, under the level and house rules chosen since, as far as those may still reach it."""
    sitting = load(session, f"game:{slot}", game_from_json)
    if sitting and slot == DAILY:
        return sitting if is_current(sitting) else None
    if sitting and slot == PRACTICE:
        return replace(sitting, level=load_preferences(session).practice_level or sitting.level)
    if sitting and slot in VARIANTS and sitting.untouched:
        preferences = load_preferences(session)
        return sitting.under(preferences.rules(slot), preferences.level)
    return sitting


def start_sitting(session: SessionBase, slot: str, sitting: SoloGame) -> None:
    """Store a game in a slot that may hold anything."""
    save(session, f"game:{slot}", game_to_json(sitting), game_from_json)


def save_sitting(session: SessionBase, slot: str, sitting: SoloGame) -> None:
    """Store a game that carries on from the one that was loaded. Its end is also counted and filed."""
    session[f"game:{slot}"] = game_to_json(sitting)
    if slot == PRACTICE or sitting.state is not State.OVER:
        session.save()
        return
    record, day = sitting.record, sitting.day
    # Counted like a table's, the deal of the day does not tell how many trumps the computer was dealt.
    score = load_score(session, slot).plus(record, sitting.level, bool(sitting.hints), slot not in VARIANTS)
    with transaction.atomic():
        save_score(session, slot, score)
        file_game(session, record, sitting.level, sitting.hints, sealed_until=end_of(day) if day else None)
        if day:
            file_result(session, day, record)
            extend_streak(session, day)
        if not sitting.hints and not (day and has_turned(day)):
            rate_game(session, record, sitting.level, sitting.step)
