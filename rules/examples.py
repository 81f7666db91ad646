"""Examples written as text and played by the engine, so that a false one cannot be drawn.

An example is a position in the engine's notation, a blank line, and a script; docs/content.md has the
commands. In the stock, "..." stands for every card that the position does not name.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

from game.engine.bout import cards_on, pogony
from game.engine.cards import Card, parse_cards, spell
from game.engine.deal import may_redeal, opening
from game.engine.moves import Move, Verb, parse_move
from game.engine.notation import parse_position
from game.engine.position import Position


class InvalidExample(ValueError):
    """The engine does not agree with what an example says."""


@dataclass(frozen=True)
class Option:
    """A move that is listed as allowed or refused, and not made."""

    move: Move
    allowed: bool
    comment: str


@dataclass(frozen=True)
class Frame:
    position: Position
    marked: frozenset[Card]
    comment: str
    options: list[Option] = field(default_factory=list)

    @property
    def shown(self) -> Card | None:
        """The trump that the last move showed, which is still in its hand."""
        return next((move.cards[0] for _, move in self.position.history[-1:] if move.verb is Verb.SHOW), None)


def play_example(text: str) -> list[Frame]:
    """Run an example's script and return its frames. Raise InvalidExample if the engine disagrees."""
    setup, _, script = text.partition("\n\n")
    unnamed = parse_position(setup.replace("...", "")).discard
    interpreter = _Interpreter(parse_position(setup.replace("...", " ".join(spell(unnamed)))))
    for line in script.strip().splitlines():
        action, _, comment = line.partition("|")
        command, _, argument = action.strip().partition(" ")
        try:
            interpreter.run(command, argument, comment.strip())
        except ValueError as error:
            raise InvalidExample(f"{action.strip()!r}: {error}") from error
    return interpreter.frames


class _Interpreter:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.frames: list[Frame] = []

    def run(self, command: str, argument: str, comment: str) -> None:
        match command:
            case "show":
                self._add_frame(self.position, frozenset(parse_cards(argument)), comment)
            case "deal":
                self._deal()
                self.run("show", argument, comment)
            case "play":
                self._play([parse_move(move) for move in argument.split(",")], comment)
            case "allow":
                self._add_option(parse_move(argument), None, comment)
            case "refuse":
                reason, _, move = argument.partition(" ")
                self._add_option(parse_move(move), reason, comment)
            case "expect":
                self._expect(argument)
            case _:
                raise ValueError("no such command")

    def _deal(self) -> None:
        hands, stock, trump = self.position.hands, self.position.stock, self.position.trump
        dealt = [card for hand in hands for card in sorted(hand, key=lambda card: card == trump)]
        self.position = opening((*dealt, *stock), None, self.position.rules)
        if self.position.hands != hands or self.position.stock != stock:
            raise ValueError("a deal gives each player six cards")
        if self.position.trump != trump:
            raise ValueError("with no stock, the last seat's last card names trumps")

    def _play(self, moves: list[Move], comment: str) -> None:
        start = self.position
        for move in moves:
            # A last cover is drawn where it lies, before the table is cleared.
            picture = self.position.lay(move) if move.laid else self.position.play(move)
            self.position = self.position.play(move)
        before, after = ((*p.hands, frozenset(cards_on(p.table))) for p in (start, picture))
        arrived = frozenset().union(*(new - old for old, new in zip(before, after, strict=True)))
        self._add_frame(picture, arrived, comment)

    def _add_option(self, move: Move, reason: str | None, comment: str) -> None:
        if not self.frames or self.frames[-1].position != self.position:
            raise ValueError("the position must be drawn before a move is listed")
        if (refusal := self.position.refusal(move)) != reason:
            raise ValueError(f"the engine says {refusal or 'allowed'}")
        self.frames[-1].options.append(Option(move, reason is None, comment))

    def _expect(self, claims: str) -> None:
        facts = _facts(self.position)
        for claim in claims.split(";"):
            name, _, claimed = map(str.strip, claim.partition(":"))
            if facts.get(name) != claimed:
                raise ValueError(f"the engine says {name}: {facts.get(name, 'no such fact')}")

    def _add_frame(self, position: Position, marked: frozenset[Card], comment: str) -> None:
        visible = {*position.stock[-1:], *cards_on(position.table)}.union(*position.hands)
        if not marked <= visible:
            raise ValueError("a marked card is not in sight")
        if comment:
            self.frames.append(Frame(position, marked, comment))


def _facts(position: Position) -> dict[str, str]:
    hands = position.hands
    return {
        "turn": str(position.turn),
        "defender": str(position.defender),
        "throwers": _spaced(position.throwers),
        "out": _spaced(chain(*position.out)),
        "losers": _spaced(position.losers or ()),
        "lead": position.lead,
        **({"result": str(position.result).lower()} if position.rules.seats == 2 else {}),
        "stock": str(len(position.stock)),
        "drawn": _spaced(position.bouts[-1].drawn if position.bouts else ()),
        "pogony": " ".join(spell(pogony(position.bouts[-1]) if position.bouts else ())),
        "redeal": _spaced(seat for seat, hand in enumerate(hands) if hand and may_redeal(hand)),
        **{f"hand {seat}": " ".join(spell(hand)) for seat, hand in enumerate(hands)},
    }


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
