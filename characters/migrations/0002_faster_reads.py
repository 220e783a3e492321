import django.db.models.deletion
import django.db.models.functions.comparison
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0002_faster_reads'),
        ('characters', '0001_initial'),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name='ongoing',
            name='characters__creatur_ec2ec0_idx',
        ),
        migrations.AddField(
            model_name='ongoing',
            name='ended',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name='creature',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='creatures', to='campaign.campaign'),
        ),
        migrations.AlterField(
            model_name='ongoing',
            name='creature',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='ongoing', to='characters.creature'),
        ),
        migrations.AddIndex(
            model_name='creature',
            index=models.Index(condition=models.Q(('is_monster', False)), fields=['campaign'], name='heroes'),
        ),
        migrations.AddIndex(
            model_name='ongoing',
            index=models.Index(models.F('creature'), django.db.models.functions.comparison.Coalesce('ends_at', 9223372036854775807, output_field=models.BigIntegerField()), condition=models.Q(('ended', False), ('void', False)), name='not_ended'),
        ),
        migrations.RunSQL(
            "UPDATE characters_ongoing SET ended = true"
            " WHERE id IN (SELECT ongoing_id FROM characters_ending WHERE NOT void)",
            migrations.RunSQL.noop,
        ),
    ]
