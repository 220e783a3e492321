"""Reads the settings that come from environment variables, and refuses bad ones by name."""

import os
import zoneinfo
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from environs import Env, EnvError

from dunkel.host import SetupError, default_data_folder

# Set by `serve`, for itself and its workers: static files come from the data folder.
SERVING = "_DUNKEL_SERVING"

_env = Env()
# PostgreSQL would log a failed statement, and the row that it concerned, with all their values.
_QUIET_LOG = {"options": "-c log_min_error_statement=panic -c log_error_verbosity=terse"}


def text(name: str) -> str:
    """An empty variable counts as unset, which is how compose files and unit files leave them."""
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    try:
        return bool(text(name)) and _env.bool(name)
    except EnvError as error:
        raise SetupError(f"{name} must be true or false, not {text(name)!r}.") from error


def number(name: str, default: int) -> int:
    given = text(name) or str(default)
    if not (given.isdecimal() and len(given) <= 9 and int(given)):
        raise SetupError(f"{name} must be a whole number from 1 to 999999999, not {given!r}.")
    return int(given)


def data_folder() -> Path:
    return Path(text("DUNKEL_DATA_DIR") or default_data_folder()).expanduser().resolve()


def public_url() -> str:
    """The address as a browser writes it in an Origin header, or "" if there is none."""
    given = text("DUNKEL_PUBLIC_URL")
    if not given:
        return ""
    refusal = SetupError(
        f"DUNKEL_PUBLIC_URL must look like https://dunkel.example.org, with no path, not {given!r}."
    )
    try:
        url = urlsplit(given.lower().rstrip("/"))
        default_port = {"http": 80, "https": 443}[url.scheme]
        host = url.netloc.removesuffix(f":{default_port}") if url.port else url.netloc
    except (KeyError, ValueError) as error:
        raise refusal from error
    if not url.hostname or url.username or url.path or url.query or url.fragment:
        raise refusal
    return f"{url.scheme}://{host}"


def trusted_proxies() -> list[str]:
    """Whose X-Forwarded-For is believed. uvicorn would take a mistyped address for a name, in silence."""
    given = text("DUNKEL_TRUSTED_PROXIES") or "127.0.0.1, ::1"
    if given == "*":
        return [given]
    try:
        return [str(ip_network(each, strict=False)) for each in given.replace(",", " ").split()]
    except ValueError as error:
        raise SetupError(
            f"DUNKEL_TRUSTED_PROXIES must be addresses or networks like 10.0.0.5,10.1.0.0/16, not {given!r}."
        ) from error


def time_zone() -> str:
    name = text("DUNKEL_TIME_ZONE") or "Europe/Stockholm"
    try:
        zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise SetupError(f"DUNKEL_TIME_ZONE must be a name like Europe/Stockholm, not {name!r}.") from error
    return name


def database(data_folder: Path) -> dict[str, Any]:
    if not text("DATABASE_URL"):
        return {
            "ENGINE": "dunkel.database",
            "NAME": "dunkel",
            "DATA_DIR": data_folder,
            "OPTIONS": dict(_QUIET_LOG),
        }
    # The value is never repeated in a message: it may hold a password.
    refusal = SetupError(
        "DATABASE_URL must look like postgres://user:password@host:5432/name, "
        "with special characters percent-encoded."
    )
    try:
        config: dict[str, Any] = dict(_env.dj_db_url("DATABASE_URL"))
    except EnvError:
        raise refusal from None
    if config["ENGINE"] != "django.db.backends.postgresql" or not config["NAME"]:
        raise refusal
    return config | {"OPTIONS": {"connect_timeout": 5} | config.get("OPTIONS", {})}


def email() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing if no mail server is named."""
    if not text("DUNKEL_EMAIL_URL"):
        return {}
    refusal = SetupError("DUNKEL_EMAIL_URL must look like submission://user:password@host:587.")
    try:
        config = dict(_env.dj_email_url("DUNKEL_EMAIL_URL"))
    except EnvError:
        raise refusal from None
    if not config.get("EMAIL_BACKEND"):
        raise refusal
    if not text("DUNKEL_EMAIL_FROM"):
        raise SetupError("DUNKEL_EMAIL_URL is set, so DUNKEL_EMAIL_FROM must give the sender's address.")
    return config
