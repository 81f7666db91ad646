import shutil

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def delete_cached_files(apps: object, schema_editor: object) -> None:
    shutil.rmtree(settings.DATA_DIR / "reviews", ignore_errors=True)


class Migration(migrations.Migration):
    dependencies = [("game", "0002_arrival"), ("sessions", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("moments", models.BinaryField()),
                ("length", models.PositiveIntegerField()),
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "session",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="sessions.session"
                    ),
                ),
            ],
        ),
        # The first release kept analyses in Django's cache, where no erasure or sweep would reach them.
        migrations.RunSQL("DROP TABLE IF EXISTS review_cache", migrations.RunSQL.noop),
        migrations.RunPython(delete_cached_files, migrations.RunPython.noop),
    ]
