from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("visitors", "0001_initial"),
        # Earlier releases' visitors are moved in first, to the table as it was then.
        ("game", "0007_drop_old_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="visitor",
            name="face",
            field=models.CharField(blank=True, max_length=16),
        ),
    ]
