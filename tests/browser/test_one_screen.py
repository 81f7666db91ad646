import pytest

SIZES = [(320, 568), (390, 844), (844, 390), (768, 1024), (1280, 720)]
CROWDED = """
    stock: 6c; attacker: 1; hand 1: Ac Ad Ah
    hand 0: 6s 6h 6d 7h 7d 7c 8h 8d 8c 9h 9d 9c Th Td Tc Jh Jd Jc Qc Kc
    table: 7s/8s 9s/Ts Js/Qs Ks/As Qh/Kh Qd
"""
HOARD = """
    stock: 6c; hand 1: Ac Ad
    hand 0: 6s 6h 6d 7s 7h 7d 7c 8s 8h 8d 8c 9s 9h 9d 9c Ts Th Td Tc Js Jh Jd Jc Qs Qh Qd Qc Ks Kh Kd
"""
# Cards whose corner index is covered by anything else, wherever the card is turned or lifted.
HIDDEN_INDICES = """cards => cards.filter(card => {
    const toScreen = card.querySelector("svg").getScreenCTM();
    return [[8, 8], [26, 8], [16, 30], [8, 52], [26, 52]].some(([x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(toScreen);
        return document.elementFromPoint(point.x, point.y)?.closest(".card") !== card;
    });
}).map(card => card.dataset.card)"""
# Cards with no 24 px square that is theirs alone.
HARD_TO_TAP = """cards => cards.filter(card => {
    const box = card.getBoundingClientRect();
    const mine = (x, y) => document.elementFromPoint(x, y)?.closest(".card") === card;
    for (let y = box.top - 8; y < box.bottom; y += 2)
        for (let x = box.left - 10; x < box.right; x += 1)
            if (mine(x, y) && mine(x + 23, y) && mine(x, y + 23) && mine(x + 23, y + 23)) return false;
    return true;
}).map(card => card.dataset.card)"""
OUT_OF_SIGHT = """all => all.filter(element => {
    const box = element.getBoundingClientRect();
    const spills = element.matches("button") && element.scrollWidth > element.clientWidth;
    return spills || box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
}).map(element => element.outerHTML.slice(0, 80))"""


def at_each_size(table):
    for width, height in SIZES:
        table.page.set_viewport_size({"width": width, "height": height})
        yield table.come_to_rest().page


@pytest.mark.parametrize("position", [CROWDED, HOARD], ids=["20 cards and six pairs", "30 cards"])
def test_everything_is_in_sight_legible_and_easy_to_tap(table, deal_position, position):
    deal_position(position)
    for page in at_each_size(table.open("/perevodnoy/")):
        size = page.viewport_size
        assert (
            page.eval_on_selector_all(".felt :is(.card svg, .button, .bar > *, #status)", OUT_OF_SIGHT) == []
        ), size
        assert page.eval_on_selector_all("#board [data-card]", HIDDEN_INDICES) == [], size
        assert page.eval_on_selector_all("#hand .card, #table .card:last-child", HARD_TO_TAP) == [], size
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), size


def test_the_buttons_keep_their_places(table, deal_position, plain_computer):
    def places():
        return [
            [table.button(action).bounding_box() for action in ("confirm", "pass")]
            for _ in at_each_size(table)
        ]

    deal_position("hand 0: 9s 9d Th; hand 1: Ts Jd 6h")
    table.open()
    before = places()
    table.tap(table.card("9s"))
    assert places() == before
    table.tap(table.card("9d")).settle()
    assert places() == before


@pytest.mark.parametrize("language", ["/", "/en/"])
def test_every_label_fits_its_button_in_a_wide_font_and_a_usual_one(table, deal_position, language):
    def check(*actions):
        assert all(table.button(action).is_visible() for action in actions)
        for font in ("DejaVu Sans", "Liberation Sans"):
            table.page.evaluate("font => document.body.style.fontFamily = font", font)
            for page in at_each_size(table):
                spilt = page.eval_on_selector_all(".felt .button", OUT_OF_SIGHT)
                assert spilt == [], (font, page.viewport_size)

    deal_position("hand 0: 9h Th; hand 1: Jd 6h; table: 9s/Ts 9d; turn: 0")
    table.open(language)
    check("confirm", "pass")
    deal_position("rules: transfer; attacker: 1; hand 0: 8c 9s Ah; hand 1: Td Jd Qh; table: 8s")
    table.open(f"{language}perevodnoy/").tap(table.card("8c"))
    check("target", "transfer", "take", "undo")
    table.tap(table.button("resign"))
    check("resign", "undo")
