"""What each board's page says of itself."""

from django.utils.translation import gettext_lazy as _

PAGES = {
    "podkidnoy": {
        "title": _("Durak online: play the computer, free and with no registration"),
        "description": _(
            "Throw-in Durak, one on one with the computer, with 36 cards. "
            "Four levels, an honest deal and a review of every game. Your game is saved."
        ),
        "heading": _("Durak online"),
        "strapline": _(
            "Throw-in Durak, one on one with the computer. 36 cards, no registration, no download."
        ),
    },
    "perevodnoy": {
        "title": _("Transfer Durak online: play the computer, free and with no registration"),
        "description": _(
            "Transfer Durak, one on one with the computer: pass the attack back with a card of the "
            "same rank. Four levels, an honest deal, and your game is saved."
        ),
        "heading": _("Transfer Durak online"),
        "strapline": _(
            "With transfers, one on one with the computer. 36 cards, no registration, no download."
        ),
    },
    "prostoy": {
        "title": _("Simple Durak online: play the computer, free and with no registration"),
        "description": _(
            "Simple Durak, one on one with the computer: no throwing in, no transfers. "
            "Four levels, an honest deal, and your game is saved."
        ),
        "heading": _("Simple Durak online"),
        "strapline": _(
            "No throwing in, one on one with the computer. 36 cards, no registration, no download."
        ),
    },
    "table": {
        "title": _("Durak for three, four or six, and two against two: play the computer"),
        "description": _(
            "Durak at a table of two to six against computers: alone or in teams, with 24, 36 or 52 cards. "
            "Free, with no registration, and your game is saved."
        ),
        "heading": _("Durak at a table"),
        "strapline": _("Two to six players, teams, and 24, 36 or 52 cards."),
    },
    "daily": {
        "title": _("Durak: the deal of the day, with the same cards for everyone"),
        "description": _(
            "One game of Durak a day: the same cards and the same opponent for everyone, one try and no "
            "hints. Compare your result with the others’, and keep your streak."
        ),
        "heading": _("Deal of the day"),
        "strapline": _("The same cards for everyone, and one try. A new deal at midnight in Moscow."),
    },
    "practice": {
        "title": _("Replaying a game"),
        "description": _("Play Durak against the computer, with no registration."),
        "heading": _("Replaying a game"),
        "strapline": _("This game counts in no statistics, and your saved game is untouched."),
    },
}
