import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0001_initial"), ("game", "0007_drop_old_tables")]

    operations = [
        migrations.RenameField("room", "shown", "public_version"),
        migrations.RenameField("room", "shown_at", "published_at"),
        migrations.RenameField("presence", "token", "visitor_id"),
        migrations.CreateModel(
            name="FormerMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("visitor_id", models.CharField(db_index=True, max_length=32)),
                ("room", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="rooms.room")),
            ],
        ),
    ]
