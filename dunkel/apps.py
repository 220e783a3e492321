from pathlib import Path
from types import ModuleType

from django.apps import AppConfig, apps
from django.conf import settings
from django.contrib.auth.signals import user_login_failed
from django.db.models.signals import pre_migrate

from dunkel.host import SetupError


class DunkelConfig(AppConfig):
    name = "dunkel"

    def __init__(self, app_name: str, app_module: ModuleType | None) -> None:
        super().__init__(app_name, app_module)
        # Not in `ready`: loading the models already makes Django read its catalogs, once and for all.
        # A wheel holds only compiled catalogs, so this writes nothing in an installation.
        for source in Path(settings.LOCALE_PATHS[0]).glob("*/LC_MESSAGES/*.po"):
            _compile_if_stale(source)

    def ready(self) -> None:
        from dunkel.backup.automatic import back_up_before_migrating
        from dunkel.server.logs import log_failed_sign_in

        user_login_failed.connect(log_failed_sign_in)
        # It is sent once for each app with models, so any one of them will do.
        pre_migrate.connect(back_up_before_migrating, sender=apps.get_app_config("campaign"))


def _compile_if_stale(source: Path) -> None:
    compiled = source.with_suffix(".mo")
    if compiled.exists() and compiled.stat().st_mtime_ns > source.stat().st_mtime_ns:
        return
    # Imported here, to spare every other start the time that Babel takes to load.
    from dunkel.translations import UnreadableError, compile_catalog

    try:
        compile_catalog(source, compiled)
    except (UnreadableError, OSError) as error:
        raise SetupError(f"Cannot compile the translations: {error}") from error
