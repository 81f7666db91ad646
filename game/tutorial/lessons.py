"""The lessons' scripts. In a step's text, [6s] is drawn as a card and [s] as a suit with its name."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from game.engine.moves import Move, parse_move
from game.engine.notation import parse_position
from game.engine.position import Position

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LEARNER = 0


class Step(NamedTuple):
    """One board of a lesson. With no `task`, it is only read, and left by pressing `continue`."""

    text: "StrOrPromise"
    script: str = ""  # the moves that lead to the next step; with a task, the first is the learner's
    task: "StrOrPromise" = ""
    otherwise: "StrOrPromise" = ""  # the answer to a legal move that is not the task
    find: str = ""  # the task is to point at this card, without playing it
    shows: str = ""  # what is highlighted: "move", "hand" or "stock"

    @property
    def moves(self) -> list[Move]:
        return [parse_move(move) for move in self.script.split(",") if move]


@dataclass(frozen=True)
class Lesson:
    name: str  # of its route
    title: "StrOrPromise"
    summary: "StrOrPromise"
    start: str
    steps: tuple[Step, ...]

    @cached_property
    def positions(self) -> list[Position]:
        """The position at each step, as the engine plays the script."""
        position, positions = parse_position(self.start), []
        for step in self.steps:
            positions.append(position)
            for move in step.moves:
                position = position.play(move)
        return positions


FIRST_GAME = Lesson(
    "first",
    _("Learn to play Durak"),
    _("A three-minute game with prompts, for those who have never played."),
    "hand 0: 6s Js Qd Kc Ac 7h; hand 1: 9s Td Qs Jd Ks 6c; stock: 8d 7d Kh 8c As 9h; discard:",
    (
        Step(
            _(
                "Meet Varya, the computer. Your cards are below, and the aim is to get rid of them all. "
                "Whoever is left with cards is the durak, the fool."
            ),
            shows="hand",
        ),
        Step(
            _("Each card has a suit in its corner: [s], [h], [d] or [c]."),
            task=_("Find your diamond, and tap it."),
            otherwise=_("This is the %(card)s. Look for the red diamond."),
            find="Qd",
        ),
        Step(
            _(
                "Right! Cards rise in rank: 6, 7, 8, 9, 10, then J the jack, Q the "
                "queen, K the king, A the ace."
            ),
            task=_("Tap your highest card."),
            otherwise=_("This is the %(card)s. You have a higher card."),
            find="Ac",
        ),
        Step(
            _("Yes, the ace is highest. Now lead: lay a card on the table, and Varya will have to beat it."),
            "attack 6s, beat 6s 9s",
            _("Lead the six of spades."),
            _("You could, but that one will be useful. Start with the six."),
            shows="move",
        ),
        Step(
            _(
                "Varya covered [6s] with [9s]: the same suit, but higher. "
                "Beaten cards leave the game for the discard."
            ),
            "pass",
            _("Press Done."),
            shows="move",
        ),
        Step(
            _(
                "Then you both draw from the stock, up to six cards: you got [8d]. "
                "Varya has defended, so she leads next."
            ),
            "attack Td",
            shows="stock",
        ),
        Step(
            _("Varya leads [Td], and now you defend. You need a higher card of the same suit."),
            "beat Td Qd",
            _("Cover the ten of diamonds."),
            _("That would do too, but save it. Find a higher diamond."),
        ),
        Step(
            _("Well done! But Varya may throw in a card of any rank on the table: here, a ten or a queen."),
            "attack Qs",
        ),
        Step(
            _(
                "You have no spade above [Qs], but you have a trump! The card under the stock shows "
                "the trump suit: [h]. A trump beats any other suit."
            ),
            "beat Qs 7h",
            _("Cover the queen with your trump."),
            shows="stock",
        ),
        Step(
            _("A seven beats a queen! Trumps are marked with a star. Varya has nothing more to throw in."),
            "pass",
        ),
        Step(
            _(
                "The stock is gone, so nobody draws any more. Trumps are still [h]. "
                "You defended, so you lead."
            ),
            "attack 8d, beat 8d Jd",
            _("Lead your lowest card."),
            _("Save trumps and high cards. The eight is your lowest."),
        ),
        Step(
            _("Your turn to throw in. An eight and a jack are on the table: do you hold either?"),
            "attack Js, beat Js Ks",
            _("Throw in a card."),
        ),
        Step(
            _(
                "One card fewer! You could throw in your king too, but you never have "
                "to. It is worth keeping."
            ),
            "pass, attack Kh",
            _("Press Done."),
            _("You could, but you will need this king. Press Done."),
            shows="move",
        ),
        Step(
            _(
                "Varya leads a trump, [Kh], and only a higher trump beats it. "
                "If you cannot cover, you take all the cards from the table."
            ),
            "take, attack 7d",
            _("Press Take."),
            shows="move",
        ),
        Step(
            _("The king is yours now. But whoever takes misses a lead, so Varya leads again: [7d]."),
            "beat 7d 9h",
            _("No diamonds? Cover it all the same."),
            _("The king would do, but the lower trump is enough."),
        ),
        Step(_("Just so! Varya has nothing to throw in, and you are close to winning."), "pass"),
        Step(
            _("You may lead several cards of one rank at once. Tap one, and then the other."),
            "attack As Ac",
            _("Lead both aces."),
            _("The aces first: the kings will finish the game."),
        ),
        Step(_("Only a trump beats an ace, and Varya has none. She takes, so you lead again."), "take"),
        Step(
            _("The stock is empty, so whoever plays their last card goes out of the game, and wins."),
            "attack Kh Kc, take",
            _("Lead both kings."),
        ),
        Step(_("Now you can play Durak! In a real game the stock is longer, and a hint is always at hand.")),
    ),
)

TRANSFERS = Lesson(
    "transfers",
    _("Lesson: transfers"),
    _("One minute: how to pass an attack on in Transfer Durak."),
    "rules: transfer; trump: c; hand 0: 7d 8c; hand 1: Ts Td 8h 6h 6d; attacker: 1; table: 7s",
    (
        Step(
            _(
                "Varya leads [7s]. In Transfer Durak you need not cover: "
                "add a card of the same rank, and the attack passes to her."
            ),
            "transfer 7d",
            _("Transfer with your seven."),
            _("The trump would cover it, but try the seven."),
            shows="move",
        ),
        Step(
            _("Now Varya must cover both sevens, or take them. With a third, she could transfer them back."),
            "beat 7s Ts, pass, beat 7d Td",
        ),
        Step(
            _("She covered both. Remember: once you have covered a card, it is too late to transfer."),
            "pass, attack 8h",
            _("Press Done."),
            shows="move",
        ),
        Step(
            _("Varya leads [8h]. Your [8c] is a trump, so it can either cover or transfer."),
            "transfer 8c, take",
            _("Tap the eight, then Transfer."),
            _("That would do too, but this time transfer."),
        ),
        Step(_("One more rule: you can transfer only to a player who has enough cards to cover them all.")),
    ),
)

TABLE = Lesson(
    "table",
    _("Lesson: three or more"),
    _("One minute: who leads to whom, and who throws in."),
    "trump: c; hand 0: 6s 9d Kh; hand 1: Ts Jd 9h Ah 7d; hand 2: Td Qh 8s",
    (
        Step(
            _("Play goes clockwise: you lead to Varya, Varya to Kuzma, and Kuzma to you."),
            "attack 6s, beat 6s Ts",
            _("Lead the six of spades."),
            _("You could, but that one will be useful. Start with the six."),
            shows="move",
        ),
        Step(
            _(
                "Everyone but the defender may throw in. The leader is asked first, "
                "and you have nothing to add."
            ),
            "pass, attack Td, beat Td Jd",
            _("Press Done."),
            shows="move",
        ),
        Step(
            _("Kuzma threw in [Td], and Varya covered that too. Nobody has more, so she leads next."),
            "pass, pass, attack 9h, beat 9h Qh, pass",
        ),
        Step(
            _("Varya led [9h], and Kuzma covered it. It is not your lead, but you may throw in too!"),
            "attack 9d, take",
            _("Throw in a card."),
        ),
        Step(
            _("Kuzma could not cover your nine, and took everything. He misses his lead, so it is yours."),
            "attack Kh, beat Kh Ah, pass, pass",
            _("Lead your last card."),
        ),
        Step(
            _("Varya covered it, and you are out first! The others play on until only one has cards."),
            "attack 7d, beat 7d 9d, pass",
        ),
        Step(_("Varya is out too. However many play, there is only one durak.")),
    ),
)

LESSONS = (FIRST_GAME, TRANSFERS, TABLE)
