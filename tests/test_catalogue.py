"""A missing translation shows up as English, silently. These tests make it loud."""

import gettext
import os
import shutil
from pathlib import Path

import polib
import pytest
from django.core.management import call_command

ROOT = Path(__file__).parents[1]
CATALOGUE = Path("locale/ru/LC_MESSAGES/django.po")
KEPT = polib.pofile(ROOT / "durak_site" / CATALOGUE)


def test_every_string_is_translated():
    assert [entry.msgid for entry in KEPT if not entry.translated()] == []


def test_the_compiled_catalogue_is_fresh():
    with (ROOT / "durak_site" / CATALOGUE).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in KEPT:
        key = entry.msgid_with_context
        if entry.msgid_plural:
            forms = [compiled.ngettext(key, "", count) for count in (1, 2, 5)]
            assert forms == [entry.msgstr_plural[form] for form in range(3)]
        else:
            assert compiled.gettext(key) == entry.msgstr


def test_the_catalogue_holds_just_the_strings_in_the_source(tmp_path, monkeypatch, settings):
    if not shutil.which("xgettext") and not os.environ.get("CI"):
        pytest.skip("Finding the strings needs gettext: on Debian, `apt-get install gettext`.")
    for folder in ("durak_site", "game", "rules", "templates"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("locale", "__pycache__")
        )
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    monkeypatch.chdir(tmp_path)
    call_command("makemessages", locale=["ru"], verbosity=0)
    found = {entry.msgid_with_context for entry in polib.pofile(tmp_path / CATALOGUE)}
    assert found == {entry.msgid_with_context for entry in KEPT}
