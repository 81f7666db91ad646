import pytest

NINES = "hand 0: 9s 9h 9d As; hand 1: 7s 8d"
SEVENS = "hand 0: 7s 7d 9h Th Jh Qh; hand 1: 8s 8d Ks Kd As Ad"


def test_a_card_that_nothing_could_join_is_played_at_once(seated):
    assert seated(NINES).press("card As").moves == ["attack As"]


def test_laying_ends_by_itself_when_no_more_can_be_added(seated):
    visitor = seated(NINES).press("card 9s")
    assert {do for do in visitor.offered if do.startswith("card")} == {"card 9h", "card 9d"}
    assert (visitor.moves, visitor.cards("#table")) == ([], ["9s"])
    assert visitor.press("card 9d").moves == ["attack 9s 9d"]


def test_a_laid_card_can_be_taken_back_or_confirmed(seated):
    visitor = seated(NINES).press("card 9s", "undo 9s")
    assert (visitor.cards("#table"), "confirm" in visitor.offered) == ([], False)
    assert visitor.press("card 9h", "confirm").moves == ["attack 9h"]


def test_a_reload_keeps_half_a_lead_and_the_computers_turn(seated):
    visitor = seated(NINES).press("card 9s").reload()
    assert visitor.cards("#table") == ["9s"]
    assert visitor.press("confirm").reload().state == "computer"
    assert sorted(visitor.wait().cards("#hand")) == ["9d", "9h", "As"]


def test_after_a_take_the_board_says_that_nothing_is_added(seated):
    visitor = seated(NINES).press("card 9s", "confirm", "continue")
    assert (visitor.text("#status"), visitor.cards("#table")) == ("Кузьма берёт.", ["9s"])
    link = visitor.wait().page.select_one("#remarks a")
    assert link["href"] == "/rules/durak/#no-throw-in-after-take"


def test_a_covered_card_leaves_room_to_throw_in(seated):
    visitor = seated("hand 0: 9s 9d As; hand 1: Ts Jd").press("card 9s", "confirm").wait()
    assert "card 9d" in visitor.offered
    assert visitor.text('[data-action="pass"]') == "Бито"


def test_the_pass_button_changes_its_name_while_a_card_is_uncovered(seated):
    visitor = seated("hand 0: 9s 9d Th; hand 1: Ts Jd 6h").press("card 9s", "card 9d").wait()
    assert visitor.text('[data-action="pass"]') == "Не подкидываю"


def test_which_card_to_cover_is_asked_only_when_there_is_a_choice(seated):
    visitor = seated("hand 0: 8s 6c Ah; hand 1: Ks Kd; table: 7s 7d; attacker: 1")
    assert {"target 7s", "target 7d", "take"} <= set(visitor.press("card 6c").offered)
    assert visitor.press("card 8s").moves == ["beat 7s 8s"]


def test_a_dropped_card_covers_the_card_under_it(seated):
    visitor = seated("hand 0: 8s 6c Ah; hand 1: Ks Kd; table: 7s 7d; attacker: 1")
    assert visitor.post("card 6c 7d").moves == ["beat 7d 6c"]


@pytest.mark.parametrize(("press", "move"), [("target 8s", "beat 8s 8c"), ("transfer", "transfer 8c")])
def test_a_trump_of_the_led_rank_asks_whether_to_cover_or_transfer(seated, press, move):
    text = "rules: transfer; hand 1: Td Jd; hand 0: 8c Ah; table: 8s; attacker: 1"
    visitor = seated(text, "/perevodnoy/").press("card 8c")
    assert visitor.text(".buttons .primary") == "Отбить Перевести"
    assert visitor.press(press).moves == [move]


def test_a_shared_stock_is_explained(seated):
    visitor = seated(f"stock: Js 6c; {SEVENS}").press("card 7s", "card 7d")
    while visitor.cards("#table"):
        visitor.press("continue")
    assert "Js" in visitor.cards("#hand")
    assert visitor.text('#remarks a[href$="#shared-stock"]') == "Остаток колоды поделили поровну."


def test_in_prostoy_the_last_cover_is_shown_before_the_table_clears(seated):
    visitor = seated("rules: prostoy; hand 0: 7s Ah; hand 1: 8s Kh", "/prostoy/").press("card 7s", "continue")
    assert visitor.cards("#table") == ["7s", "8s"]
    assert visitor.press("continue").cards("#table") == []


def test_the_computers_pass_looks_the_same_whether_or_not_it_was_forced(seated, monkeypatch):
    def after_cover(hand):
        visitor = seated(f"stock: 6h 6d; hand 0: 8s Ah; hand 1: {hand}; table: 7s; attacker: 1; discard:")
        return str(visitor.press("card 8s").page.select_one(".felt"))

    assert after_cover("7d Kh") == after_cover("Qd Kh")


def test_without_javascript_the_computer_has_moved_when_the_page_comes_back(seated):
    visitor = seated("hand 0: 7s Ah; hand 1: 8s Kh Qd", htmx=False).press("card 7s")
    assert visitor.response.redirect_chain == [("/", 302)]
    assert (visitor.state, visitor.cards("#table")) == ("visitor", ["Qd"])
    assert visitor.text("#remarks") == "Бито."


def test_with_confirmation_on_a_move_takes_a_second_tap(seated):
    visitor = seated(NINES).choose(confirm="on").press("card As")
    assert visitor.moves == []
    assert visitor.press("undo", "card As", "card As").moves == ["attack As"]


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    "press",
    ["card 7s", "card 9s 9s", "card 1z", "", "dance", "take", "pass", "continue", "again", "confirm", "\0"],
)
def test_a_bad_press_changes_nothing_and_gets_a_message(seated, press, htmx):
    visitor = seated(NINES, htmx=htmx)
    before = visitor.stored
    visitor.post(press)
    assert (visitor.response.status_code, visitor.stored) == (200, before)
    assert "ничего не изменилось" in visitor.text("#notice")


def test_a_repeated_press_is_stale(seated):
    visitor = seated(NINES)
    position = visitor.stored.step
    visitor.press("card 9s").post("card 9h", position=position)
    assert (visitor.cards("#table"), visitor.moves) == (["9s"], [])
    assert "ушла вперёд" in visitor.text("#notice")
