"""The sweep and the migrations."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone
from game.models import Allowance, Arrival, FinishedGame, Handover, SetAside

from durak_site.hosting import housekeeping

pytestmark = pytest.mark.django_db


def test_a_sweep_takes_all_that_has_expired_and_nothing_else(monkeypatch):
    monkeypatch.setattr(housekeeping, "_BATCH", 2)
    for minutes in (-3, -2, -1, 1):
        moment = timezone.now() + timedelta(minutes=minutes)
        session = Session.objects.create(session_key=str(minutes), session_data="{}", expire_date=moment)
        FinishedGame.objects.create(session=session, record="{}", level="novice", hints=0)
        SetAside.objects.create(session=session, key="key", value="0")
        Allowance.objects.create(key=str(minutes), expires_at=moment)
    Arrival.objects.create(key="late", session=session, expires_at=timezone.now())
    Arrival.objects.create(key="1", session=session, expires_at=moment)
    Handover.objects.create(session=session, key="late", expires_at=timezone.now())
    housekeeping.sweep()
    assert not Handover.objects.exists()
    assert Session.objects.get().pk == Allowance.objects.get().pk == Arrival.objects.get().pk == "1"
    assert FinishedGame.objects.get().session_id == SetAside.objects.get().session_id == "1"


def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", dry_run=True)
    assert capsys.readouterr().out == "No changes detected\n"
