"""What the page shows by itself is what the server would have answered."""

import json
from random import Random

import pytest
from bs4 import BeautifulSoup

from game.board.outcomes import MOST_HALF_MOVES

pytestmark = pytest.mark.django_db
SIXES = "hand 0: 6s 6h 6d Ah; hand 1: 8s 8h Qd Kd"
POSITIONS = [
    SIXES,
    "hand 0: 9s 9h Td Th Ah; hand 1: Js Jd Qd Kd; table: 9d/Tc",
    "hand 0: 8s 6c Ah; hand 1: Ks Kd; table: 7s 7d; attacker: 1",
    "rules: transfer; hand 0: 8c 8h Ts Ah; hand 1: Td Jd Qd Kd; table: 8s; attacker: 1",
    "rules: transfer, show_trump; hand 0: 8c 8h Ts Ah; hand 1: Td Jd Qd Kd; table: 8s; attacker: 1",
]


def outcomes(visitor):
    return json.loads(visitor.page.select_one("#outcomes").string)


def plain(elements):
    return sorted(" ".join(str(element).split()) for element in elements)


def fields(name):
    laid, raised, armed = name.split("/")
    return {"laid": laid} | {key: value for key, value in (("raised", raised), ("armed", armed)) if value}


@pytest.mark.parametrize("settings", [{}, {"confirm": "on"}])
@pytest.mark.parametrize("position", POSITIONS)
def test_each_outcome_is_what_the_server_answers(seated, position, settings):
    visitor = seated(position, "/perevodnoy/" if "transfer" in position else "/").choose(**settings)
    ahead, row = outcomes(visitor), visitor.row.saved_games.values("state").get()
    parts = [*map(str, visitor.page.select("#hand > *") + visitor.page.select("#table > *")), *ahead["parts"]]
    step, table = visitor.stored.step, visitor.cards("#table")
    leads = [(name, *lead) for name, state in ahead["choices"].items() for lead in state["leads"].items()]
    assert len(ahead["choices"]) > 1
    for name, press, outcome in Random(0).sample(leads, min(len(leads), 25)):
        visitor.row.saved_games.update(**row)
        page = visitor.post(press, position=step, **fields(name)).page
        assert not visitor.text("#notice")
        if press.startswith("show") and isinstance(outcome, dict):
            assert (visitor.moves, visitor.cards("#table")) == ([f"show {outcome['cards'][0]}"], table)
        elif isinstance(outcome, dict):
            assert sorted(visitor.cards("#table")) == sorted(table + outcome["cards"])
            assert visitor.moves[0].split()[1:] == [*outcome.get("onto", "").split(), *outcome["cards"]]
            assert page.select_one("#table")["class"] == outcome["fullness"].split()
        elif outcome != ahead["start"]:
            state = ahead["choices"][outcome]
            zones = {"#hand": state["hand"], "#table": state["table"], ".buttons": [state["buttons"]]}
            for zone, numbers in zones.items():
                drawn = BeautifulSoup("".join(parts[number] for number in numbers), "html.parser")
                assert plain(drawn.find_all(recursive=False)) == plain(page.select(f"{zone} > *"))
            assert (visitor.text("#status"), visitor.moves) == (state["status"], [])


def test_every_way_to_lead_three_sixes_is_there(seated):
    states = outcomes(seated(SIXES))["choices"]
    assert set(states) == {"//", "6s//", "6h//", "6d//", "6s 6h//", "6s 6d//", "6h 6d//"}
    assert states["6s 6h//"]["leads"]["card 6d"]["cards"] == ["6s", "6h", "6d"]


def test_a_hand_with_very_many_moves_gets_the_nearest(seated):
    hand = " ".join(rank + suit for rank in "6789TJ" for suit in "shdc")
    states = outcomes(seated(f"hand 0: {hand}; hand 1: Qs Qh Qd Ks Kh"))["choices"]
    assert len(states) == 1 + MOST_HALF_MOVES
    assert len(states["//"]["leads"]) == 24


@pytest.mark.parametrize(
    "begun",
    [
        {"laid": "Ts"},
        {"laid": "8h 8h"},
        {"laid": "Td"},
        {"laid": "zz"},
        {"laid": "8h", "raised": "8c"},
        {"laid": "", "raised": "8h"},
        {"laid": "", "raised": ""},
        {"laid": "", "armed": "resign"},
        {"laid": "", "armed": "card Ah"},
    ],
)
@pytest.mark.parametrize("press", ["confirm", "why Ah"])
def test_a_half_move_that_the_board_did_not_offer_changes_nothing(seated, begun, press):
    visitor = seated(POSITIONS[3], "/perevodnoy/")
    before = visitor.stored
    assert "ничего не изменилось" in visitor.post(press, **begun).text("#notice")
    assert visitor.stored == before


def test_the_pages_half_move_replaces_the_stored_one(seated):
    assert seated(SIXES).press("card 6s").post("confirm", laid="6d 6h").moves == ["attack 6h 6d"]
