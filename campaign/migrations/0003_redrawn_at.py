from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0002_faster_reads'),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='gm_redrawn_at',
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name='campaign',
            name='public_redrawn_at',
            field=models.BigIntegerField(db_default=0, default=0),
        ),
    ]
