"""`backup` and `restore`, with good files and bad ones."""

import gzip
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from durak_site.hosting import backups
from game.rooms.models import Room
from game.throttling.models import RateCounter
from game.visitors.models import DeviceLink, Installation, UnreadableValue, Visitor
from tests.site import samples
from tests.site.player import InProcess

pytestmark = pytest.mark.django_db(transaction=True)


def everything():
    """Every column of every table but the rooms', which a restore marks."""
    models = (model for model in apps.get_models() if model is not Room)
    return {model: rows for model in models if (rows := list(model.objects.order_by("pk").values()))}


def empty():
    call_command("flush", interactive=False)


@pytest.fixture
def backup(tmp_path, monkeypatch):
    """A backup of the saved site, which is also in the database."""
    monkeypatch.setattr(timezone, "now", lambda: samples.MADE_AT["site"])
    monkeypatch.setattr(backups, "_BATCH", 7)
    call_command("restore", samples.BACKUPS["site"])
    call_command("backup", tmp_path / "durak.jsonl.gz")
    return tmp_path / "durak.jsonl.gz"


def rewritten(pattern, new):
    def rewrite(data):
        text, count = re.subn(pattern, new, gzip.decompress(data), count=1)
        assert count
        return gzip.compress(text)

    return rewrite


def test_a_restore_brings_everything_back_with_the_cookies_name(backup):
    before, name = everything(), Installation.get().cookie_name
    empty()
    assert Installation.get().cookie_name != name
    call_command("restore", backup)
    assert everything() == before
    assert name in InProcess().deal().finish().cookies  # and new rows get new ids


def test_a_restore_is_refused_where_there_is_a_visitor(backup):
    empty()
    InProcess().deal()
    before = everything()
    with pytest.raises(CommandError, match=r"already has visitors \(1\)"):
        call_command("restore", backup)
    assert everything() == before


def test_a_restore_that_fails_at_its_end_leaves_the_database_empty(backup, monkeypatch):
    empty()
    monkeypatch.setattr(backups.rooms, "mark_restored", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        call_command("restore", backup)
    assert everything() == {}


def test_a_restored_room_gets_a_fresh_next_secret_and_an_unreadable_one_stays(backup):
    before = Room.objects.get().state
    Room.objects.create(code="unreadable", state="{", expires_at=timezone.now())
    call_command("backup", backup)
    empty()
    call_command("restore", backup)
    after = Room.objects.get(code=samples.SITE["room"]["code"]).state
    assert len(set(re.findall("[0-9a-f]{32}", before)) - set(re.findall("[0-9a-f]{32}", after))) == 1
    assert Room.objects.get(code="unreadable").state == "{"


def test_a_backup_is_private_and_holds_no_counter_or_one_time_link(backup):
    before, later = gzip.decompress(backup.read_bytes()), timezone.now() + timedelta(1)
    RateCounter.objects.create(key="address", expires_at=later)
    DeviceLink.objects.create(visitor=Visitor.objects.first(), key="link", expires_at=later)
    call_command("backup", backup)
    assert gzip.decompress(backup.read_bytes()) == before
    assert backup.stat().st_mode & 0o077 == 0
    assert list(backup.parent.iterdir()) == [backup]


def test_a_later_releases_database_is_not_saved_in_part(tmp_path):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("tournaments", "0001_initial")
    try:
        with pytest.raises(CommandError, match="later release"):
            call_command("backup", tmp_path / "durak.gz")
    finally:
        recorder.record_unapplied("tournaments", "0001_initial")
    assert not list(tmp_path.iterdir())


def test_a_backup_that_an_editor_has_saved_reads_like_a_clean_one(backup):
    before, text = everything(), gzip.decompress(backup.read_bytes()).decode()
    backup.write_bytes(gzip.compress(text.replace("\n", "\r\n\r\n").encode("utf-8-sig")))
    empty()
    call_command("restore", backup)
    assert everything() == before


def test_text_that_a_database_cannot_hold_spoils_only_itself(backup):
    backup.write_bytes(rewritten(b"set aside", rb"a\\u0000\\ud800")(backup.read_bytes()))
    empty()
    call_command("restore", backup)
    assert UnreadableValue.objects.filter(value__contains="a??").exists()


SPOILED = [
    (lambda data: data[:-5], "damaged"),
    (lambda data: b"", "damaged"),
    (lambda data: b"SQLite format 3\0", "damaged"),
    (gzip.decompress, "gzipped"),
    (rewritten(rb'"version": 3', b'"version": 99'), "a later release"),
    (rewritten(rb'"0001_initial"', b'"9999_next_year"'), "a later release"),
    (rewritten(rb'"format": "[\w-]+"', b'"format": "other"'), "damaged"),
    (rewritten(rb"[^\n]+\n$", b""), "damaged"),
    (rewritten(rb'"hints": \d', b'"hints": -1'), "damaged"),
    (rewritten(rb'"hints": \d', b'"hints": null'), "damaged"),
    (rewritten(rb'"hints": \d', b'"hints": Infinity'), "damaged"),
    (rewritten(rb'"hints": \d', b'"hints": ' + b"9" * 30), "damaged"),
    (rewritten(rb'"hints": \d', b'"hints": ' + b"[" * 100_000), "damaged"),
    (rewritten(rb'"hints"', b'"other"'), "damaged"),
    (rewritten(rb'"session_data": "\w+", ', b""), "damaged"),
    (rewritten(rb'"progress.player"', b'"progress.other"'), "damaged"),
    (rewritten(rb'"last_seen": "[^"]+"', b'"last_seen": "soon"'), "damaged"),
    (rewritten(rb'"last_seen": "[^"]+"', b'"last_seen": "0001-01-01 00:00:00+12:00"'), "damaged"),
    (rewritten(rb'"deviation": [\d.]+', b'"deviation": Infinity'), "damaged"),
    (rewritten(rb'"sound": false', b'"sound": "no"'), "damaged"),
    (rewritten(rb'"theme": "\w+"', b'"theme": "' + b"k" * 41 + b'"'), "damaged"),
    (rewritten(rb'"visitor": "\w+"', b'"visitor": "nobody"'), "damaged"),
]


def test_a_spoiled_backup_changes_nothing(backup, subtests):
    whole = backup.read_bytes()
    empty()
    Installation.get()
    before = everything()
    for number, (spoil, cause) in enumerate(SPOILED):
        with subtests.test(number=number):
            backup.write_bytes(spoil(whole))
            with pytest.raises(CommandError, match=cause):
                call_command("restore", backup)
            assert everything() == before


@pytest.mark.parametrize(
    ("command", "name", "cause"),
    [
        ("backup", "durak.sqlite3", "must end in .gz"),
        ("backup", "no/x.gz", "Cannot write"),
        ("backup", "folder.gz", "Cannot write"),
        ("restore", "x.gz", "No such file"),
        ("restore", "x" * 300, "Cannot restore"),
        ("restore", "folder.gz", "Cannot restore"),
    ],
)
def test_a_wrong_path_gets_a_sentence(tmp_path, command, name, cause):
    (tmp_path / "folder.gz").mkdir()
    with pytest.raises(CommandError, match=cause):
        call_command(command, tmp_path / name)
