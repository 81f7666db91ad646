"""`backup` and `restore`, with good files and bad ones."""

import gzip
import os
from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from game.models import Analysis, Arrival, DailyResult, FinishedGame, Handover, RatingPoint, Room, SetAside

from durak_site.hosting.backup_file import FILED
from tests.rooms.house import House

pytestmark = pytest.mark.django_db(transaction=True)
THEN, FAR_AHEAD = datetime(2025, 1, 2, 3, 4, 5, 678901, UTC), datetime(2999, 1, 1, tzinfo=UTC)


def everything():
    """Every column but the rows' own numbers, so that one left out of the backup is noticed."""
    filed = [
        [row | {"id": None} for row in model.objects.order_by("session", "pk").values()]
        for model in (FinishedGame, SetAside, RatingPoint, DailyResult)
    ]
    return list(Session.objects.order_by("pk").values_list()), *filed


@pytest.fixture
def backup(tmp_path, monkeypatch):
    monkeypatch.setattr("durak_site.hosting.backups._BATCH", 2)
    for number in range(5):
        session = Session.objects.create(
            session_key=f"key{number}", session_data='"ё"' * number, expire_date=FAR_AHEAD
        )
        SetAside.objects.create(session=session, set_aside_at=THEN, key="game:prostoy", value="null")
        RatingPoint.objects.create(session=session, games=1, last_step=7, value=1234.5, deviation=80)
        for day in ("2025-01-01", "2025-01-02"):
            DailyResult.objects.create(session=session, day=day, outcome="W", resigned=False, late=False)
        for hints in range(number):
            FinishedGame.objects.create(
                session=session, finished_at=THEN, record="{}", level="master", hints=hints
            )
    call_command("backup", tmp_path / "durak.jsonl.gz")
    return tmp_path / "durak.jsonl.gz"


def test_a_restore_brings_everything_back_and_may_be_repeated(backup):
    before = everything()
    Session.objects.filter(pk__lt="key3").delete()
    Session.objects.update(session_data="changed")
    for _ in range(2):
        call_command("restore", backup)
        assert everything() == before


def test_no_table_that_is_filed_under_a_visitor_is_forgotten():
    filed = {relation.related_model for relation in Session._meta.related_objects}
    assert filed - {model for model, _ in FILED.values()} == {Analysis, Arrival, Handover}


def test_only_its_owner_can_read_a_backup(backup):
    assert backup.stat().st_mode & 0o077 == 0
    assert list(backup.parent.iterdir()) == [backup]


def rewritten(old, new):
    return lambda data: gzip.compress(new.join(gzip.decompress(data).rsplit(old, 1)))


def test_a_backup_that_an_editor_has_saved_reads_like_a_clean_one(backup):
    before, text = everything(), gzip.decompress(backup.read_bytes()).decode()
    backup.write_bytes(gzip.compress(text.replace("\n", "\r\n\r\n").encode("utf-8-sig")))
    Session.objects.all().delete()
    call_command("restore", backup)
    assert everything() == before


def test_text_that_a_database_cannot_hold_spoils_only_itself(backup):
    backup.write_bytes(rewritten(b'"null"', rb'"a\u0000\ud800"')(backup.read_bytes()))
    call_command("restore", backup)
    assert SetAside.objects.get(session="key4").value == "a??"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-5], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: b"SQLite format 3\0", "damaged"),
        (rewritten(b'"version": 2', b'"version": 99'), "a later release"),
        (rewritten(b'"hints": 3', b'"hints": -1'), "damaged"),
        (rewritten(b'"hints": 3', b'"hints": null'), "damaged"),
        (rewritten(b"2999-01-01", b"soon"), "damaged"),
        (rewritten(b'"hints": 3', b'"hints": Infinity'), "damaged"),
        (rewritten(b'"hints": 3', b'"hints": ' + b"9" * 30), "damaged"),
        (rewritten(b'"hints": 3', b'"hints": ' + b"[" * 100_000), "damaged"),
        (rewritten(b"2999-01-01 00:00:00+00:00", b""), "damaged"),
        (rewritten(b"2999-01-01 00:00:00+00:00", b"0001-01-01 00:00:00+12:00"), "damaged"),
        (rewritten(b"1234.5", b"NaN"), "damaged"),
        (rewritten(b'"day": "2025-01-02"', b'"day": "2025-01-01"'), "damaged"),
        (rewritten(b'"late": false', b'"late": "no"'), "damaged"),
        (rewritten(b'"key4"', b'["key4"]'), "damaged"),
        (rewritten(b"key4", b"k" * 41), "damaged"),
        (gzip.decompress, "gzipped"),
        (rewritten(b'"games"', b'"other"'), "damaged"),
    ],
)
def test_a_spoiled_backup_changes_nothing(backup, spoil, cause):
    backup.write_bytes(spoil(backup.read_bytes()))
    Session.objects.update(session_data="changed")
    before = everything()
    with pytest.raises(CommandError, match=cause):
        call_command("restore", backup)
    assert everything() == before


@pytest.mark.parametrize(
    ("command", "name", "cause"),
    [
        ("backup", "durak.sqlite3", "must end in .gz"),
        ("backup", "no/x.gz", "Cannot write"),
        ("backup", "folder.gz", "Cannot write"),
        ("restore", "x.gz", "Cannot read"),
        ("restore", "x" * 300, "Cannot read"),
        ("restore", "folder.gz", "not an ordinary file"),
        ("restore", "pipe.gz", "not an ordinary file"),
    ],
)
def test_a_wrong_path_gets_a_sentence(tmp_path, command, name, cause):
    (tmp_path / "folder.gz").mkdir()
    os.mkfifo(tmp_path / "pipe.gz")
    with pytest.raises(CommandError, match=cause):
        call_command(command, tmp_path / name)


def test_a_room_comes_back_in_play_and_an_unreadable_one_as_it_was(tmp_path, monkeypatch):
    house = House(monkeypatch)
    people = house.deal(2, seats=2)
    Room.objects.create(code="unreadable", state="{", expires_at=FAR_AHEAD)
    seen = [(person.position, person.text("#hand")) for person in people]
    call_command("backup", tmp_path / "durak.jsonl.gz")
    Room.objects.all().delete()
    call_command("restore", tmp_path / "durak.jsonl.gz")
    assert [(person.look().position, person.text("#hand")) for person in people] == seen
    assert any(person.playing for person in people)
    assert Room.objects.get(code="unreadable").state == "{"
