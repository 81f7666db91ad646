"""What a visitor can see and reach. Each JavaScript function takes elements, and lists those at fault."""

# Cards whose corner index is covered by anything else, wherever the card is turned or lifted.
HIDDEN_INDICES = """cards => cards.filter(card => {
    // From the picture's centre, since Firefox 100's getScreenCTM() misses the transforms of its ancestors.
    const picture = card.querySelector("svg"), style = getComputedStyle(picture);
    const box = picture.getBoundingClientRect(), scale = parseFloat(style.width) / 100;
    const { a, b, c, d } = new DOMMatrix(style.transform);
    const toScreen = new DOMMatrix([a, b, c, d, box.x + box.width / 2, box.y + box.height / 2]).scale(scale);
    return [[8, 8], [26, 8], [16, 30], [8, 52], [26, 52]].some(([x, y]) => {
        const point = new DOMPoint(x - 50, y - 70).matrixTransform(toScreen);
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
# Controls and cards with something else over them, or cut off at the side, once they are scrolled to.
COVERED = """all => all.filter(element => {
    const shape = element.matches(".card") ? element.querySelector("svg") : element;
    shape.scrollIntoView({ block: "center" });
    const box = shape.getClientRects()[0];
    const [across, down] = element.matches(".card") ? [[0.2], [0.14, 0.34]] : [[0.15, 0.5, 0.85], [0.3, 0.7]];
    const isMine = (x, y) =>
        element.contains(document.elementFromPoint(box.left + x * box.width, box.top + y * box.height));
    return !across.every(x => down.every(y => isMine(x, y)));
}).map(element => element.outerHTML.slice(0, 80))"""
# Those that lie over another of the list by more than a pixel.
OVERLAPPING = """all => all.filter(one => all.some(other => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    return one !== other && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
})).map(element => element.outerHTML.slice(0, 80))"""
ON_ONE_SCREEN = ".felt :is(.card svg, .button, .bar > *, #status, .portrait, .count > *, .says, .finale li)"
CONTROLS = (
    ".felt :is(a, button, [data-card]), .masthead nav > a:visible, .menu summary, #fault button:visible"
)
