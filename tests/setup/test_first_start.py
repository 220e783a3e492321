import os
import subprocess
import sys

from django.conf import settings

from dunkel.translations import CATALOG


def test_the_very_first_start_speaks_swedish(tmp_path):
    """Django reads its catalogs once, and as early as when the models are loaded."""
    catalog = tmp_path / CATALOG
    catalog.parent.mkdir(parents=True)
    catalog.write_bytes((settings.BASE_DIR / CATALOG).read_bytes())
    (tmp_path / "fresh.py").write_text(
        f"from tests.settings import *\nLOCALE_PATHS = [{str(tmp_path / 'locale')!r}]"
    )
    script = "import django; django.setup(); print(ascii(django.utils.translation.gettext('Party')))"
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "fresh", "PYTHONPATH": str(tmp_path)}
    said = subprocess.check_output(
        [sys.executable, "-c", script], cwd=settings.BASE_DIR, env=environment, text=True
    )
    assert said.strip() == ascii("Sällskap")
