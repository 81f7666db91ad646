"""The cards and portraits keep the names that pages use, and stay small and safe to reference."""

import gzip
import re
import struct
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.utils import translation

from game.board.art.cut import DRAWING, STATIC, cut
from game.board.cast import PEOPLE_FACES
from game.visitors.models import Visitor

DECK = ElementTree.parse(DRAWING).getroot()
BY_ID = {element.get("id"): element for element in DECK.iter() if element.get("id")}
SITE = STATIC.parents[3] / "durak_site" / "static" / "site"
SPRITE = ElementTree.parse(STATIC / "deck.svg").getroot()
FILIGREE = {BY_ID[name].get("d") for name in ("leaf", "curl")}

SUITS = "shdc"
PIP_COUNTS = {rank: count for count, rank in enumerate("A23456789T", start=1)}
FACES = [f"face-{rank}{suit}" for rank in "23456789TJQKA" for suit in SUITS]
RANKS = [f"rank-{rank}" for rank in "23456789T"] + [
    f"rank-{rank}-{language}" for rank in "JQKA" for language in ("ru", "en")
]
PUBLIC_IDS = {*FACES, *RANKS, "back", *(f"{kind}-{suit}" for kind in ("suit", "plain") for suit in SUITS)}

COMPUTERS = ["varya", "kuzma", "glasha", "fyodor", "tikhon"]
PORTRAITS = [f"faces/{name}.svg" for name in (*COMPUTERS, "visitor", *PEOPLE_FACES)]
OVERLAYS = ["faces/cap.svg", "faces/pogony.svg"]

ELEMENTS = {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle"}
GEOMETRY = {"viewBox", "transform", "d", "x", "y", "width", "height", "rx", "cx", "cy", "r"}
PAINT = {"fill", "fill-rule", "stroke"} | {
    f"stroke-{name}" for name in ("width", "linecap", "linejoin", "dasharray", "opacity")
}


def references(element):
    return [part.get("href").removeprefix("#") for part in element.iter() if part.get("href")]


def drawn_parts(element):
    """Count every id that drawing the element reaches, once for each time that it is drawn."""
    parts = Counter(references(element))
    for name in references(element):
        parts += drawn_parts(BY_ID[name])
    return parts


def placed_shapes(element, transforms=()):
    """Each path's outline, with the transforms that put it in its place."""
    transforms = (*transforms, element.get("transform"))
    if element.get("d"):
        yield element.get("d"), transforms
    for child in element:
        yield from placed_shapes(child, transforms)


def test_every_id_that_pages_use_exists():
    assert PUBLIC_IDS - BY_ID.keys() == set()


def test_the_files_that_pages_load_are_fresh_and_each_picture_has_its_class():
    sheets = [STATIC / "cards.css", STATIC.parents[3] / "rules" / "static" / "rules" / "reference.css"]
    styles = "".join(sheet.read_text() for sheet in sheets)
    for path, text in cut().items():
        assert path.read_text() == text, "run `uv run python -m game.board.art.cut`"
        assert "<use" not in text
        if path.stem.startswith("plain-"):
            selector, image = f".mini.suit-{path.stem[-1]}::before", 'mask-image: url("../board/pictures/'
        else:
            selector, image = f".picture-{path.stem}", 'background-image: url("pictures/'
        rule = re.escape(selector) + r" \{[^}]*\s" + re.escape(image + path.name)
        assert path.name == "deck.svg" or re.search(rule, styles)


def test_ids_are_unique():
    assert len([element for element in DECK.iter() if element.get("id")]) == len(BY_ID)


def test_every_reference_resolves_inside_the_sprite():
    hrefs = {element.get("href") for element in DECK.iter() if element.tag.endswith("}use")}
    assert hrefs - {f"#{name}" for name in BY_ID} == set()


def test_no_part_is_left_unused():
    assert BY_ID.keys() - PUBLIC_IDS - set(references(DECK)) == set()


@pytest.mark.parametrize("face", FACES)
def test_a_face_shows_its_own_pips_and_two_corner_marks(face):
    rank, suit = face.removeprefix("face-")
    pips = {name: count for name, count in drawn_parts(BY_ID[face]).items() if name.startswith("pip-")}
    assert pips == {f"pip-{suit}": PIP_COUNTS.get(rank, 0) + 2}


@pytest.mark.parametrize("face", FACES)
def test_the_sprite_that_pages_load_has_every_pip_of_a_face_in_a_place_of_its_own(face):
    rank, suit = face.removeprefix("face-")
    shapes = placed_shapes(SPRITE.find(f".//*[@id='{face}']"))
    pips = [(outline, place) for outline, place in shapes if outline not in FILIGREE]
    assert len(set(pips)) == len(pips) == PIP_COUNTS.get(rank, 0) + 2
    assert {outline for outline, _ in pips} == {BY_ID[f"pip-{suit}"].get("d")}


@pytest.mark.parametrize("suit", SUITS)
def test_the_filigree_of_an_ace_is_drawn_over_its_pip(suit):
    *_, (topmost, _) = placed_shapes(SPRITE.find(f".//*[@id='face-A{suit}']"))
    assert topmost in FILIGREE


def test_any_two_courts_differ_in_shape_and_not_only_in_colour():
    outlines = [
        {part.get("d") for part in BY_ID[f"face-{rank}{suit}"].iter() if part.get("d")}
        for rank in "JQK"
        for suit in SUITS
    ]
    court_count = Counter(path for outline in outlines for path in outline)
    own_paths = [sum(court_count[path] == 1 for path in outline) for outline in outlines]
    assert min(own_paths) >= 5


@pytest.mark.parametrize("name", [*RANKS, *(f"pip-{suit}" for suit in SUITS)])
def test_the_page_chooses_the_colour_of_ranks_and_pips(name):
    assert {part.get("fill") for part in BY_ID[name].iter()} - {None} == {"currentColor"}


def test_portraits_and_overlays_share_one_frame():
    frames = {ElementTree.parse(STATIC / name).getroot().get("viewBox") for name in PORTRAITS + OVERLAYS}
    assert frames == {"-50 -50 100 100"}


def test_a_visitor_can_store_any_face():
    assert max(map(len, PEOPLE_FACES)) <= Visitor._meta.get_field("face").max_length


def test_each_face_has_a_description_of_its_own_in_both_languages():
    descriptions = set()
    for language in ("en", "ru"):
        with translation.override(language):
            descriptions |= {str(description) for description in PEOPLE_FACES.values()}
    assert len(descriptions) == 2 * len(PEOPLE_FACES)


def test_each_portrait_has_a_ground_of_its_own():
    grounds = {ElementTree.parse(STATIC / name).find("{*}circle").get("fill") for name in PORTRAITS}
    assert len(grounds) == len(PORTRAITS)


@pytest.mark.parametrize("name", PORTRAITS + OVERLAYS)
def test_a_portrait_is_small_and_has_every_part_that_it_repeats(name):
    drawing = ElementTree.parse(STATIC / name).getroot()
    assert set(references(drawing)) == {part.get("id") for part in drawing.iter()} - {None}
    assert len(gzip.compress((STATIC / name).read_bytes())) <= 1_500


@pytest.mark.parametrize(
    "name",
    [DRAWING, SITE / "mark.svg", SITE / "favicon.svg", *PORTRAITS, *OVERLAYS],
    ids=lambda name: Path(name).stem,
)
def test_drawings_hold_only_plain_shapes_and_presentation_attributes(name):
    for element in ElementTree.parse(STATIC / name).iter():
        assert element.tag.removeprefix("{http://www.w3.org/2000/svg}") in ELEMENTS
        assert element.attrib.keys() <= {"id", "href"} | GEOMETRY | PAINT
        assert not any("url(" in value for value in element.attrib.values())


def test_drawings_keep_to_their_size_budgets():
    assert max(len(gzip.compress(text.encode())) for text in cut().values()) <= 5_000
    assert (SITE / "mark.svg").stat().st_size < 1_000
    assert (SITE / "favicon.svg").stat().st_size < 1_000


@pytest.mark.parametrize(
    ("name", "pixels", "budget"),
    [
        ("icon-192.png", (192, 192), 10_000),
        ("icon-512.png", (512, 512), 10_000),
        ("apple-touch-icon.png", (180, 180), 10_000),
        ("preview-ru.png", (1200, 630), 120_000),
        ("preview-en.png", (1200, 630), 120_000),
    ],
)
def test_pictures_have_the_sizes_that_pages_declare(name, pixels, budget):
    png = (SITE / name).read_bytes()
    assert struct.unpack(">II", png[16:24]) == pixels
    assert len(png) < budget
