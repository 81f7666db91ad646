"""Drop the tables whose rows have moved to the features' apps, and index sessions by their visitor.

A later migration that needs the converted rows depends on this one.
"""

from django.db import migrations

OLD_MODELS = (
    *("Allowance", "Analysis", "Arrival", "DailyKey", "DailyResult", "FinishedGame"),
    *("Handover", "Heartbeat", "Presence", "RatingPoint", "Room", "SetAside"),
)


class Migration(migrations.Migration):
    dependencies = [("game", "0006_visitors")]

    operations = [
        *map(migrations.DeleteModel, OLD_MODELS),
        migrations.RunSQL("CREATE INDEX django_session_visitor ON django_session (session_data)"),
    ]
