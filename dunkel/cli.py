"""The `dunkel` command, which is also `manage.py`."""

import os
import signal
import sys

import psycopg
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from dunkel.database.state import needs_migrating
from dunkel.host import SetupError
from dunkel.server import listening


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dunkel.settings")
    _exit_in_order_on_signals()
    try:
        if sys.argv[1:2] == ["serve"]:
            listening.prepare_environment(sys.argv[2:])
        execute_from_command_line()
    except SetupError as error:
        sys.exit(str(error))
    except (OperationalError, psycopg.OperationalError) as error:
        reason = " ".join(str(error).partition("\n")[0].split())
        sys.exit(f"Cannot use the database: {reason}")
    except ProgrammingError:
        if sys.argv[1] in ("serve", "migrate", "restore") or not needs_migrating():
            raise
        sys.exit(f"The database is not up to date. Run `{settings.COMMAND} migrate` or start the server.")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _exit_in_order_on_signals() -> None:
    """By default these skip the exit handlers, and so would leave the built-in database running."""
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Not under nohup.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
