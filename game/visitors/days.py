"""The site's day, which turns at midnight in Moscow."""

from datetime import date, datetime, time, timedelta, timezone

from django.utils import timezone as clock

MOSCOW = timezone(timedelta(hours=3))  # it has no summer time


def today() -> date:
    return clock.now().astimezone(MOSCOW).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), MOSCOW)


def has_turned(day: date) -> bool:
    return day < today()
