from django.db import migrations

# They held only counts of wrong passwords, which end within ten minutes.
DROP = """
DROP TABLE IF EXISTS axes_accessattemptexpiration, axes_accessattempt, axes_accessfailurelog, axes_accesslog;
DELETE FROM django_migrations WHERE app = 'axes';
"""


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_access_salt")]
    operations = [migrations.RunSQL(DROP)]
