"""The offer of the house rules that most tables play, made once: when one of ours first surprises."""

from dataclasses import replace

from django.contrib.sessions.backends.base import SessionBase

from game.board.talk import surprise
from game.engine.variants import AS_USUAL
from game.solo.solo_game import SoloGame
from game.visitors.preferences import load_preferences, save_preferences


def offered(session: SessionBase, before: SoloGame, after: SoloGame) -> SoloGame:
    """`after`, with the offer if the bout that it has just ended is the first to call for it."""
    if after.lingering or (not before.lingering and len(after.position.bouts) <= len(before.position.bouts)):
        return after
    preferences = load_preferences(session)
    if preferences.usual_offered or not surprise(after.position.rules, after.position.bouts[-1], after.seat):
        return after
    save_preferences(session, replace(preferences, usual_offered=True))
    return replace(after, offer_at=len(after.position.bouts))


def accept(session: SessionBase) -> None:
    save_preferences(session, load_preferences(session).as_usual())


def is_on_offer(session: SessionBase, sitting: SoloGame) -> bool:
    """It stands for one bout."""
    if sitting.offer_at != len(sitting.position.bouts):
        return False
    preferences = load_preferences(session)
    return not all(getattr(preferences, rule) for rule in AS_USUAL)
