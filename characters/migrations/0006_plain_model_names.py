from django.db import migrations, models


class Migration(migrations.Migration):
    """The tables keep their names."""

    dependencies = [("characters", "0005_from_paper")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Ongoing", "ActiveEffect"),
                migrations.AlterModelTable("ActiveEffect", "characters_ongoing"),
                migrations.RenameModel("Stake", "RollParticipant"),
                migrations.AlterModelTable("RollParticipant", "characters_stake"),
                migrations.AlterField(
                    "RollParticipant",
                    "roll",
                    models.ForeignKey("rolls.roll", models.CASCADE, related_name="participants"),
                ),
                migrations.AlterField(
                    "RollParticipant",
                    "creature",
                    models.ForeignKey("characters.creature", models.CASCADE, related_name="participations"),
                ),
            ]
        )
    ]
