"""A missing translation shows up as English, silently. These tests make it loud."""

import difflib
import gettext
import os
import re
import shutil
from pathlib import Path

import polib
import pytest
from django.core.management import call_command

ROOT = Path(__file__).parents[1]
CATALOGUE = Path("durak_site/locale/ru/LC_MESSAGES/django.po")
KEPT = polib.pofile(ROOT / CATALOGUE)


def test_every_string_is_translated():
    assert [entry.msgid for entry in KEPT if not entry.translated()] == []


def test_the_compiled_catalogue_is_fresh():
    with (ROOT / CATALOGUE).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in KEPT:
        key = entry.msgid_with_context
        if entry.msgid_plural:
            forms = [compiled.ngettext(key, "", count) for count in (1, 2, 5)]
            assert forms == [entry.msgstr_plural[form] for form in range(3)]
        else:
            assert compiled.gettext(key) == entry.msgstr


@pytest.fixture
def extracted(tmp_path, monkeypatch, settings):
    """Runs `makemessages` in a copy of the project, and returns the catalogue's text."""
    if not shutil.which("xgettext") and not os.environ.get("CI"):
        pytest.skip("Finding the strings needs gettext: on Debian, `apt-get install gettext`.")
    for folder in ("durak_site", "game", "rules", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    settings.LOCALE_PATHS = [tmp_path / "durak_site" / "locale"]
    monkeypatch.chdir(tmp_path)

    def extract():
        call_command("makemessages", verbosity=0)
        return (tmp_path / CATALOGUE).read_text(encoding="utf-8")

    return extract


def test_the_catalogue_is_just_what_the_source_gives(extracted):
    assert extracted() == (ROOT / CATALOGUE).read_text(encoding="utf-8")


def test_a_new_string_changes_only_its_own_lines(extracted, tmp_path):
    before = extracted().splitlines()
    sentence = "Your turn: lead a card, and let this sentence run on until it is longer than any usual line."
    (tmp_path / "game" / "added.py").write_text(f'gettext("{sentence}")')
    changes = [line for line in difflib.ndiff(before, extracted().splitlines()) if line[0] in "+-"]
    assert sorted(changes) == ["+ ", f'+ msgid "{sentence}"', '+ msgstr ""']


def test_no_string_of_a_jinja_template_is_overlooked():
    """`makemessages` sees `_()` only at the start of an expression, or inside a statement."""
    texts = (path.read_text(encoding="utf-8") for path in (ROOT / "templates").rglob("*.jinja"))
    marked = {string for text in texts for string in re.findall(r'\b_\("(.*?)"', text)}
    assert marked
    assert marked <= {entry.msgid for entry in KEPT}
