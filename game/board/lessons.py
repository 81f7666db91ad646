"""Each lesson's title, its idea as a hint that names no card, and its URL."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.coach.kinds import Lesson

_WORDS = {
    Lesson.TRUMPS: (_("Saving trumps"), _("One of your trumps is needed later: keep it.")),
    Lesson.SHEDDING: (_("Shedding weak cards"), _("Get rid of what will be hardest to get rid of later.")),
    Lesson.PAIRS: (_("Keeping a pair"), _("Keep cards of one rank together: they go in one move.")),
    Lesson.FORCING: (_("Forcing a trump out"), _("Make the opponent part with a good trump.")),
    Lesson.LOADING: (_("Forcing a take"), _("Make the opponent take, and you will lead again.")),
    Lesson.BAIT: (_("Setting up a throw-in"), _("Lead so that you have something to throw in afterwards.")),
    Lesson.HOLDING: (_("Giving nothing away"), _("Give the opponent nothing that is of use to them.")),
    Lesson.SAFE_COVER: (_("The safe cover"), _("Cover so that nothing dangerous can be thrown in.")),
    Lesson.GUARD: (_("Keeping a cover"), _("Think what will be led to you, and keep a card to cover it.")),
    Lesson.TAKING: (_("Taking in time"), _("Not everything that can be covered is worth covering.")),
    Lesson.LEAD: (_("Fighting for the lead"), _("The next lead is worth the cards that it costs.")),
    Lesson.TRANSFER: (_("Transfers"), _("See who can transfer what, and who ends up defending.")),
    Lesson.LAST_TRUMP: (_("The turned-up trump"), _("Count the stock: who will draw its last card?")),
    Lesson.EXIT: (
        _("Planning the way out"),
        _("Choose the cards to go out with, and play the rest first."),
    ),
    Lesson.PARTNER: (_("Helping a partner out"), _("Give your partner a chance to shed the last cards.")),
}


class LessonText(NamedTuple):
    title: str
    idea: str
    url: str


def lesson_text(lesson: Lesson) -> LessonText:
    title, idea = _WORDS[lesson]
    return LessonText(str(title), str(idea), reverse("rules:lessons", fragment=lesson))
