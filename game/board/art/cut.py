"""Cuts the drawing of the deck into what pages load: `uv run python -m game.board.art.cut`.

A browser rebuilds a <use> for every card on every move, and a whole face takes it some 20 ms. So the
pictures become image files, which it draws once. Only the indices and pips, whose colour the page
chooses, stay in a sprite, with no <use> left inside them.
"""

from pathlib import Path
from xml.etree.ElementTree import Element, parse, tostring

DRAWING = Path(__file__).with_name("deck.svg")
STATIC = Path(__file__).parents[1] / "static" / "board"
_SPRITE_IDS = ("face-", "rank-", "suit-")
_PICTURED = "6JQKA"  # the sixes' ornament serves all the number cards


def cut() -> dict[Path, str]:
    """Return each file's text, by its path."""
    parts = {name: element for element in parse(DRAWING).iter() if (name := element.get("id"))}

    sprite = Element("defs")
    for name in parts:
        if name.startswith(_SPRITE_IDS):
            sprite.extend(_inlined(parts[name], parts, None if name.startswith("rank-") else True))
            sprite[-1].set("id", name)
    files = {STATIC / "deck.svg": _document(sprite)}
    pictures = {
        f"{rank}{suit}".replace("6", "number-"): f"face-{rank}{suit}" for rank in _PICTURED for suit in "shdc"
    }
    whole = {name: name for name in parts if name == "back" or name.startswith("plain-")}
    for picture, name in (pictures | whole).items():
        [drawn] = _inlined(parts[name], parts, pips=None if name in whole else False)
        files[STATIC / "pictures" / f"{picture}.svg"] = _document(drawn, viewBox="0 0 100 140")
    return files


def _inlined(element: Element, parts: dict[str, Element], pips: bool | None) -> list[Element]:
    """Copy an element with every <use> expanded: only its pips, all but them, or (None) everything."""
    if element.get("id") == "filigree" and pips is not None:  # painted on an ace's pip, so it goes with it
        return _inlined(element, parts, None) if pips else []
    tag = element.tag.rpartition("}")[2]
    attributes = {name: value for name, value in element.items() if name != "id"}
    children = list(element)
    if tag == "use":
        tag, children = "g", [parts[attributes.pop("href").removeprefix("#")]]
        if "x" in attributes or "y" in attributes:
            shift = f"translate({attributes.pop('x', 0)} {attributes.pop('y', 0)})"
            attributes["transform"] = f"{attributes.get('transform', '')} {shift}".strip()
    if not children:
        return [Element(tag, attributes)] if pips in (None, element.get("fill") == "currentColor") else []
    kept = [copy for child in children for copy in _inlined(child, parts, pips)]
    if tag == "g" and len(kept) == 1:
        transform = f"{attributes.get('transform', '')} {kept[0].get('transform', '')}".strip()
        kept[0].attrib = attributes | kept[0].attrib | ({"transform": transform} if transform else {})
        return kept
    group = Element(tag, attributes)
    group.extend(kept)
    return [group] if kept else []


def _document(content: Element, **attributes: str) -> str:
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **attributes})
    root.append(content)
    return tostring(root, encoding="unicode").replace(" />", "/>") + "\n"


if __name__ == "__main__":
    for path, text in cut().items():
        path.write_text(text, encoding="utf-8", newline="\n")
