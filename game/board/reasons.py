"""A reason in words: "If you lead this rather than that, …", and how sure it is."""

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _
from markupsafe import Markup

from game.board.markup import chip
from game.board.wording import OF_SUIT, CardNamer, Case, card_name, join_words
from game.coach.kinds import MERITS, Kind, Why
from game.coach.reasons.evidence import is_untrumpable
from game.engine.bout import Table, uncovered
from game.engine.moves import TAKE, Move, Verb
from game.engine.seat_view import SeatView

# Each follows "If you do this rather than that, ". `often` is empty, or a word and a space.
_CLAUSES = {
    Kind.GOES_OUT: _("you %(often)sshed all your cards in this very bout"),
    Kind.KEEPS_AN_EXIT: _("you %(often)shave the next lead, and go out with %(cards)s"),
    Kind.HELPS_PARTNER_OUT: _("your partner %(often)sgoes out in this very bout"),
    Kind.CANNOT_BE_COVERED: _("the defender %(often)shas nothing to cover with, and must take"),
    Kind.FORCES_A_TAKE: _("the defender %(often)sends up taking, and misses a lead"),
    Kind.FORCES_A_TRUMP: _("the defender %(often)smust give up a trump or take"),
    Kind.FORCES_A_HIGH_CARD: _("the defender %(often)shas no low card to cover with"),
    Kind.SHEDS_MORE: _("you %(often)sdraw something stronger from the stock in place of %(cards)s"),
    Kind.SETS_UP_A_THROW_IN: _("you %(often)sget to throw in as well"),
    Kind.DRAWS_THE_TRUMP: _("the turned-up trump, %(cards)s, %(often)scomes to you"),
    Kind.PICKS_UP_A_TRUMP: _("you get trumps from the table: %(cards)s"),
    Kind.PICKS_UP_A_PAIR: _("you collect %(cards)s, which can be led together"),
    Kind.HANDS_OVER: _("the opponent %(often)stakes, or covers with a trump or a high card"),
    Kind.YIELDS_THE_LEAD: _("the opponent %(often)shas to lead to you, and you cover with %(cards)s"),
    Kind.SPENDS_A_TRUMP: _("you spend a trump that could be saved"),
    Kind.SPENDS_A_HIGH_CARD: _("you spend a high card that could be saved"),
    Kind.SPENDS_A_SPADE: _("you spend a high spade, and no trump can stand in for it"),
    Kind.REVEALS_A_TRUMP: _("you give away that you hold this trump"),
    Kind.COVERS_TOO_DEARLY: _("the defence costs you a high card: taking is cheaper"),
    Kind.COSTS_A_TRUMP: _("this bout %(often)scosts you a trump"),
    Kind.BREAKS_A_PAIR: _("you split %(cards)s, which could go in one move"),
    Kind.GIVES_A_RANK: _("you bring in a new rank, %(cards)s, and its like can %(often)sbe thrown in"),
    Kind.INVITES_A_TAKE: _("a card that you cannot cover can %(often)sbe thrown in"),
    Kind.ALLOWS_A_TRANSFER: _("the defender can %(often)stransfer"),
    Kind.LEAVES_NO_COVER: _("you keep nothing to cover the opponent’s %(cards)s with"),
    Kind.BARES_A_SUIT: _("you keep no cards %(suit)s to cover in suit"),
    Kind.LOSES_THE_LEAD: _("you %(often)slose the next lead"),
    Kind.ENDS_IN_A_TAKE: _("you %(often)sfail to cover everything, and take"),
    Kind.PICKS_UP_MORE: _("you %(often)stake all the same, with more cards thrown in"),
    Kind.FEEDS_THE_TAKER: _("the opponent %(often)spicks up %(cards)s to use against you"),
    Kind.LETS_SHED: _("the opponent %(often)sgets rid of %(cards)s by covering"),
    Kind.LETS_OUT: _("an opponent %(often)sgoes out in this very bout"),
    Kind.GIVES_AN_EXIT: _("the opponent %(often)shas the next lead, and goes out with %(cards)s"),
    Kind.STRANDS_A_CARD: _("you are %(often)sleft with %(cards)s to the very end"),
    Kind.FORCES_THE_NEXT_TAKE: _("an opponent %(often)shas to take in the next bout"),
    Kind.GOES_OUT_NEXT: _("you %(often)sgo out in the next bout"),
    Kind.TAKES_NEXT: _("you %(often)shave to take in the next bout"),
    Kind.LETS_OUT_NEXT: _("an opponent %(often)sgoes out in the next bout"),
    Kind.RUNS_OUT_OF_TRUMPS: _("you %(often)shave no trump left after the next bout"),
}
# Where the other side's cards are known, or the same card always comes up, a clause can name them.
_WITH_CARDS = {
    Kind.FORCES_A_TRUMP: _("the defender %(often)smust give up %(cards)s or take"),
    Kind.SETS_UP_A_THROW_IN: _("you %(often)sget to throw in %(cards)s as well"),
    Kind.GIVES_A_RANK: _("the opponent can throw in %(cards)s"),
}
# Where the one card in question is a trump, that is the point.
_OF_A_TRUMP = {
    Kind.FORCES_A_TRUMP: _("the defender %(often)smust give up a higher trump or take"),
    Kind.COVERS_TOO_DEARLY: _("the defence costs you a trump: taking is cheaper"),
    Kind.FEEDS_THE_TAKER: _("the opponent %(often)spicks up your trump, %(cards)s"),
}
# Where only spades cover spades, and all the cards in question are spades, that is the point.
_OF_SPADES = {
    Kind.CANNOT_BE_COVERED: _("the defender %(often)smust take, since a spade cannot be trumped"),
    Kind.BARES_A_SUIT: _("you keep no spades, and a spade cannot be trumped"),
    Kind.LEAVES_NO_COVER: _("you keep nothing to cover the opponent’s %(cards)s with: it cannot be trumped"),
    Kind.COVERS_TOO_DEARLY: _("the defence costs you a high spade: taking is cheaper"),
}
# The case in which a clause names its cards, if it is not the accusative.
_CASES: dict[Kind, Case] = {
    Kind.DRAWS_THE_TRUMP: "nominative",
    Kind.PICKS_UP_A_PAIR: "nominative",
    Kind.LEAVES_NO_COVER: "nominative",
    Kind.STRANDS_A_CARD: "nominative",
    Kind.SHEDS_MORE: "nominative",
}


def reason_sentence(why: Why, better: Move, worse: Move, view: SeatView, name: CardNamer = chip) -> Markup:
    this, that = (better, worse) if why.kind in MERITS else (worse, better)
    if why.in_main_line:
        sentence = gettext("If you %(this)s rather than %(that)s, then in the main line %(clause)s.")
    else:
        sentence = gettext("If you %(this)s rather than %(that)s, %(clause)s.")
    first, second = _contrasted(this, that, view.table, name)
    return Markup(sentence) % {"this": first, "that": second, "clause": consequence(why, this, view, name)}


def consequence(why: Why, move: Move, view: SeatView, name: CardNamer = chip) -> Markup:
    """Word what follows from the move that the reason holds for, without naming the other move."""
    named = why.cards[1:] if why.kind is Kind.GIVES_A_RANK else why.cards
    facts = {
        # Whoever takes never leads next: only the other move's side of that is a matter of odds.
        "often": "" if why.kind is Kind.LOSES_THE_LEAD and move == TAKE else _how_often(why),
        "cards": join_words([name(card, _CASES.get(why.kind, "accusative")) for card in named or why.cards]),
        "suit": "" if why.suit is None else OF_SUIT[why.suit],
    }
    if named and why.kind in _WITH_CARDS:
        clause = _WITH_CARDS[why.kind]
    elif why.kind in _OF_A_TRUMP and [card.suit for card in named or move.laid] == [view.trump.suit]:
        clause = _OF_A_TRUMP[why.kind]
    elif why.kind in _OF_SPADES and named and all(is_untrumpable(view, card) for card in named):
        clause = _OF_SPADES[why.kind]
    else:
        clause = _CLAUSES[why.kind]
    return Markup(clause) % facts


def odds_sentence(why: Why) -> str:
    if why.odds is None:
        return ""
    own, other = why.odds if why.kind in MERITS else reversed(why.odds)
    sentence = gettext(
        "That is so in %(own)s%% of the deals tried, against %(other)s%% after the other move."
    )
    return sentence % {"own": round(100 * own), "other": round(100 * other)}


def _how_often(why: Why) -> str:
    if why.odds is None:
        return ""
    own = max(why.odds)
    word = gettext("almost surely") if own >= 0.9 else gettext("usually") if own > 0.55 else gettext("often")
    return f"{word} "


def _contrasted(this: Move, that: Move, table: Table, name: CardNamer) -> tuple[Markup, Markup]:
    """Word two moves for comparison, leaving out a shared verb, and a target that is obvious."""
    targets = {move.cards[0] for move in (this, that) if move.verb is Verb.BEAT}
    if len(targets) > 1:
        return _putting(this, name), _putting(that, name, with_verb=False)
    if this.verb is that.verb:
        return _doing(this, that, table, name), _cards(that, this, table, name)
    first, second = (
        _putting(one, name)
        if one.verb is Verb.BEAT and len(uncovered(table)) > 1
        else _doing(one, other, table, name)
        for one, other in ((this, that), (that, this))
    )
    return first, second


def _putting(move: Move, name: CardNamer, with_verb: bool = True) -> Markup:
    target, cover = name(move.cards[0], "accusative"), card_name(move.cards[1], "instrumental")
    words = gettext("cover %(target)s with %(cover)s") if with_verb else gettext("%(target)s with %(cover)s")
    return Markup(words) % {"cover": cover, "target": target}


def _doing(move: Move, other: Move, table: Table, name: CardNamer) -> Markup:
    match move.verb:
        case Verb.TAKE:
            return Markup(pgettext("after “if you”", "take"))
        case Verb.PASS if uncovered(table):
            return Markup(pgettext("after “if you”", "hold back"))
        case Verb.PASS:
            return Markup(pgettext("after “if you”", "say “done”"))
        case Verb.BEAT:
            words = gettext("cover with %(cards)s")
        case Verb.TRANSFER:
            words = gettext("transfer with %(cards)s")
        case Verb.SHOW:
            words = gettext("show %(cards)s")
        case _:
            words = gettext("throw in %(cards)s") if table else gettext("lead %(cards)s")
    return Markup(words) % {"cards": _cards(move, other, table, name)}


def _cards(move: Move, other: Move, table: Table, name: CardNamer) -> Markup:
    case: Case = "accusative" if table and move.verb in (Verb.ATTACK, Verb.SHOW) else "instrumental"
    cards = join_words([name(card, case) for card in move.revealed])
    fewer = move.verb is other.verb and set(move.laid) < set(other.laid)
    return Markup(gettext("only %(cards)s")) % {"cards": cards} if fewer else cards
