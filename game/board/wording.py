"""The engine's cards, moves and codes, in words."""

from collections.abc import Callable, Sequence
from typing import Literal

from django.utils.translation import gettext, ngettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from markupsafe import Markup

from game.ai import Level
from game.board.move_input import Action
from game.engine.bout import Bout, Table, cards_on, uncovered
from game.engine.cards import DECK, Card
from game.engine.moves import Move, Verb
from game.engine.position import Lead
from game.engine.variants import NAMED_GAMES, Rules, extras, variant_of

# "covered" is the accusative of a card that is named just before its cover. Chips put an arrow there.
Case = Literal["nominative", "genitive", "accusative", "instrumental", "covered"]
CardNamer = Callable[[Card, Case], str]

VARIANT_NAMES = {
    "podkidnoy": _("Throw-in Durak"),
    "perevodnoy": _("Transfer Durak"),
    "prostoy": _("Simple Durak"),
}
GAME_NAMES = VARIANT_NAMES | {
    "proezdnoy": _("Travel-pass Durak"),
    "piki": _("Spades-on-spades Durak"),
    "yaponsky": _("Japanese Durak"),
}
GAME_LABELS = {
    "podkidnoy": _("Throw-in"),
    "perevodnoy": _("With transfers"),
    "proezdnoy": _("With a travel pass"),
    "piki": _("Spades on spades"),
    "yaponsky": _("Japanese"),
    "prostoy": _("Simple"),
}
GAME_GISTS = {
    "podkidnoy": _("Cards of any rank on the table may be thrown in."),
    "perevodnoy": _("A card of the same rank passes the attack on."),
    "proezdnoy": _("To transfer, you need only show a trump of the same rank: it stays in your hand."),
    "piki": _("Only a spade covers a spade: trumps cannot."),
    "yaponsky": _("Diamonds are always trumps, and only a spade covers a spade."),
    "prostoy": _("One lead, one answer: nothing is thrown in."),
}
LEVEL_NAMES = {
    Level.NOVICE: _("Novice"),
    Level.AMATEUR: _("Amateur"),
    Level.EXPERT: _("Expert"),
    Level.MASTER: _("Master"),
}
# By portrait. All computers of one level play alike, whatever their names.
COMPUTER_NAMES = {
    "varya": _("Varya"),
    "kuzma": _("Kuzma"),
    "glasha": _("Glasha"),
    "fyodor": _("Fyodor"),
    "tikhon": _("Tikhon"),
}
RULE_NAMES = {
    "teams": _("In teams"),
    "after_take": _("Throwing in after a take"),
    "first_five": _("Five cards at most until the first discard"),
    "draw_in_turn": _("Drawing in turn, even if someone goes short"),
    "neighbours": _("Only the neighbours throw in"),
    "no_first_transfer": _("No transfers in the first bout"),
    "show_trump": _("Travel pass: showing a trump transfers"),
    "spades_only": _("Only a spade covers a spade"),
    "diamonds": _("Diamonds are always trumps"),
}
AGAINST_DURAK = _("The next game’s first lead is against the durak")
SUIT_NAMES = (_("spades"), _("hearts"), _("diamonds"), _("clubs"))
OF_SUIT = (_("of spades"), _("of hearts"), _("of diamonds"), _("of clubs"))
_RANKS = {
    "nominative": _("two three four five six seven eight nine ten jack queen king ace"),
    "genitive": pgettext_lazy("genitive", "two three four five six seven eight nine ten jack queen king ace"),
    "accusative": pgettext_lazy(
        "accusative", "two three four five six seven eight nine ten jack queen king ace"
    ),
    "instrumental": pgettext_lazy(
        "instrumental", "two three four five six seven eight nine ten jack queen king ace"
    ),
}
_RANKS["covered"] = _RANKS["accusative"]


class ComputerName(str):
    """A name whose gender is known, as a person's is not. Russian needs it for the past tense."""

    gender = ""


def computer_name(face: str) -> str:
    name = ComputerName(COMPUTER_NAMES[face])
    name.gender = "female" if face in ("varya", "glasha") else "male"
    return name


def gender_of(name: str | None) -> str:
    return name.gender if isinstance(name, ComputerName) else ""


def computer_note(level: Level) -> str:
    return gettext("computer, %(level)s") % {"level": LEVEL_NAMES[level].lower()}


def seats_name(rules: Rules) -> str:
    if rules.teams:
        return gettext("%(count)s against %(count)s") % {"count": rules.seats // 2}
    return ngettext("%(count)s player", "%(count)s players", rules.seats) % {"count": rules.seats}


def named_game(rules: Rules) -> str:
    """Return the key of the named game that says the most about these rules."""
    fitting = (
        name
        for name, game in NAMED_GAMES.items()
        if variant_of(game) == variant_of(rules) and extras(game).items() <= extras(rules).items()
    )
    return max(fitting, key=lambda name: len(extras(NAMED_GAMES[name])))


def game_name(rules: Rules) -> str:
    """Name the game: «Японский дурак», or where two names apply, «Японский дурак, переводной»."""
    game = named_game(rules)
    if rules.spades_only and not NAMED_GAMES[game].spades_only:
        return f"{own_name(rules)}, {GAME_LABELS[game].lower()}"
    return str(GAME_NAMES[game])


def own_name(rules: Rules) -> str:
    """Name the game to head its board. A double name would not fit, and the usual table needs none."""
    game = named_game(rules)
    if rules.spades_only:
        game = "yaponsky" if rules.diamonds else "piki"
    return "" if game == "podkidnoy" and rules.seats > 2 else str(GAME_NAMES[game])


def game_gist(rules: Rules) -> str:
    """Say what sets the game apart, in a sentence for each name that `game_name` gives it."""
    games = [named_game(rules)]
    if rules.spades_only and not NAMED_GAMES[games[0]].spades_only:
        games.insert(0, "yaponsky" if rules.diamonds else "piki")
    return " ".join(str(GAME_GISTS[game]) for game in games)


def table_name(rules: Rules) -> str:
    """Name the game, with the seats and the deck unless they are two and 36."""
    parts = [game_name(rules)]
    parts += [seats_name(rules)] if rules.seats > 2 else []
    return ", ".join(parts + ([card_count(rules.deck)] if rules.deck != len(DECK) else []))


def house_rule_names(rules: Rules, against_durak: bool = False) -> list[str]:
    """Name the rules that are on, less those that `table_name` already tells."""
    told = ("teams", "show_trump", "spades_only", *["diamonds"] * rules.spades_only)
    names = [name for rule, name in RULE_NAMES.items() if rule not in told and getattr(rules, rule)]
    return list(map(str, names + [AGAINST_DURAK] * (against_durak and rules.seats > 2)))


def rank_name(card: Card, case: Case = "nominative") -> str:
    return str(_RANKS[case]).split()[card.rank]


def card_name(card: Card, case: Case = "nominative") -> str:
    """Name a card in a grammatical case: «дама пик», «даму пик», «дамой пик». English adds an article."""
    name = f"{rank_name(card, case)} {OF_SUIT[card.suit]}"
    return name if case == "nominative" else pgettext("a card as an object", "the %(card)s") % {"card": name}


def card_label(card: Card, trump_suit: int | None) -> str:
    """Name a card for screen readers."""
    name = card_name(card)
    return gettext("%(card)s, trump") % {"card": name} if card.suit == trump_suit else name


def press_label(action: Action, card: str) -> str:
    """Name a card that is a button for screen readers."""
    if action is Action.CARD:
        return card
    if action is Action.WHY:
        return gettext("%(card)s, cannot be played") % {"card": card}
    return f"{gettext('Take back') if action is Action.UNDO else gettext('Cover')}: {card}"


def rank_index(card: Card) -> str:
    return pgettext("corner indices", "2 3 4 5 6 7 8 9 10 J Q K A").split()[card.rank]


def card_count(count: int) -> str:
    return ngettext("%(count)s card", "%(count)s cards", count) % {"count": count}


def stock_label(count: int, trump: Card) -> str:
    return gettext("Cards in the stock: %(count)s. Trumps: %(suit)s") % {
        "count": count,
        "suit": SUIT_NAMES[trump.suit],
    }


def join_words(words: Sequence[str]) -> Markup:
    if len(words) < 2:
        return Markup().join(words)
    return Markup(gettext("%(first)s and %(last)s")) % {
        "first": Markup(", ").join(words[:-1]),
        "last": words[-1],
    }


def move_sentence(move: Move, leads: bool, who: str | None, name: CardNamer = card_name) -> Markup:
    """Describe a move by `who`, or by the reader if None. `leads` tells a lead from a throw-in."""
    if move.verb is Verb.BEAT:
        you, other = _("You cover %(target)s with %(cards)s."), _("%(who)s covers %(target)s with %(cards)s.")
    elif move.verb is Verb.TRANSFER:
        you, other = _("You transfer with %(cards)s."), _("%(who)s transfers with %(cards)s.")
    elif move.verb is Verb.SHOW:
        you, other = (
            _("You show %(cards)s, and so transfer."),
            _("%(who)s shows %(cards)s, and so transfers."),
        )
    elif move.verb is Verb.TAKE:
        you, other = _("You take."), _("%(who)s takes.")
    elif move.verb is Verb.PASS:
        you, other = _("You throw nothing in."), _("%(who)s throws nothing in.")
    elif leads:
        you, other = _("You lead %(cards)s."), _("%(who)s leads %(cards)s.")
    else:
        you, other = _("You throw in %(cards)s."), _("%(who)s throws in %(cards)s.")
    case: Case = "instrumental" if move.verb in (Verb.BEAT, Verb.TRANSFER) else "accusative"
    case = "genitive" if leads and move.verb is Verb.ATTACK else case
    # Markup escapes what it is filled with, so a name stays text beside the chips.
    return Markup(other if who else you) % {
        "who": who,
        "cards": join_words([name(card, case) for card in move.revealed]),
        "target": name(move.cards[0], "covered") if move.cards else "",
    }


def move_label(move: Move, table: Table, name: CardNamer, between: str = " ") -> Markup:
    """Name a move in a word or two, for lists."""
    cards = Markup(between).join(name(card, "nominative") for card in move.laid)
    match move.verb:
        case Verb.BEAT:
            target = name(move.cards[0], "accusative")
            return Markup(gettext("%(cover)s on %(target)s")) % {"cover": cards, "target": target}
        case Verb.TRANSFER:
            return Markup(gettext("transfer: %(cards)s")) % {"cards": cards}
        case Verb.SHOW:
            return Markup(gettext("show %(cards)s")) % {"cards": name(move.cards[0], "accusative")}
        case Verb.TAKE:
            return Markup(pgettext("a move", "take"))
        case Verb.PASS:
            return Markup(pgettext("a move", "pass") if uncovered(table) else pgettext("a move", "done"))
    return cards


def bout_sentence(bout: Bout, defender: str | None) -> str:
    """Say how the bout ended for `defender`, or for the reader if None."""
    if not bout.taken:
        return gettext("All covered.")
    sentence = {
        "male": pgettext("of a man", "%(who)s took %(cards)s."),
        "female": pgettext("of a woman", "%(who)s took %(cards)s."),
        "": gettext("%(who)s takes %(cards)s.") if defender else gettext("You took %(cards)s."),
    }[gender_of(defender)]
    counts = gettext(
        "a card|two cards|three cards|four cards|five cards|six cards|"
        "seven cards|eight cards|nine cards|ten cards|eleven cards"
    )
    return sentence % {"who": defender, "cards": counts.split("|")[len(cards_on(bout.table)) - 1]}


def draw_sentence(count: int, who: str | None) -> str:
    if who:
        sentence = ngettext("%(who)s draws %(count)s card.", "%(who)s draws %(count)s cards.", count)
    else:
        sentence = ngettext("You draw %(count)s card.", "You draw %(count)s cards.", count)
    return sentence % {"who": who, "count": count}


def out_sentence(who: str | None) -> str:
    sentence = {
        "male": pgettext("of a man", "%(who)s is out."),
        "female": pgettext("of a woman", "%(who)s is out."),
        "": gettext("%(who)s is out of the game.") if who else gettext("You are out!"),
    }[gender_of(who)]
    return sentence % {"who": who}


def lead_sentence(lead: Lead, leader: str | None, seats: int = 2, against_durak: bool = False) -> str:
    """Say why `leader`, or the reader if None, leads first."""
    if against_durak:
        other = _("The durak defends first, so %(who)s leads.")
        return other % {"who": leader} if leader else gettext("The durak defends first, so you lead.")
    if lead == "winner" and seats > 2:
        other = _("The durak has dealt, and the next seat leads: %(who)s.")
        return (
            other % {"who": leader} if leader else gettext("The durak has dealt, and you are next: you lead.")
        )
    you, other = {
        "lowest_trump": (
            _("You lead first: you have the lowest trump."),
            _("%(who)s has the lowest trump and leads."),
        ),
        "lowest_card": (
            _("Nobody has a trump. You lead first, with the lowest card."),
            _("Nobody has a trump. %(who)s has the lowest card and leads."),
        ),
        "winner": (_("You won the last game, so you lead."), _("%(who)s won the last game and leads.")),
    }[lead]
    return other % {"who": leader} if leader else str(you)
