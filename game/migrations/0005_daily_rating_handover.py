"""The deal of the day, the rating, and links to another browser."""

import secrets

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models


def draw_the_key(apps: Apps, _editor: object) -> None:
    """Now, so that even a site's first backup holds it."""
    apps.get_model("game", "DailyKey").objects.create(pk=1, key=secrets.token_hex(32))


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0004_rooms"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
            ],
        ),
        migrations.AddField(
            model_name="finishedgame",
            name="sealed_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.CreateModel(
            name="Handover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                ("taken_by", models.CharField(default="", max_length=64)),
                ("expires_at", models.DateTimeField()),
                (
                    "session",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to="sessions.session"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingPoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("games", models.PositiveIntegerField()),
                ("last_step", models.BigIntegerField()),
                ("value", models.FloatField()),
                ("deviation", models.FloatField()),
                (
                    "session",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="sessions.session"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DailyResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(db_index=True)),
                ("link", models.TextField()),
                ("outcome", models.CharField(max_length=1)),
                ("resigned", models.BooleanField()),
                ("late", models.BooleanField()),
                ("accuracy", models.PositiveSmallIntegerField(null=True)),
                (
                    "session",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="sessions.session"),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("session", "day"), name="one_try_a_day")],
            },
        ),
        migrations.RunPython(draw_the_key, migrations.RunPython.noop),
    ]
