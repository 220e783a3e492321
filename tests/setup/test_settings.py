import re
import runpy
import stat
import tomllib

import pytest

from dunkel.host import SetupError
from tests.setup.processes import ROOT


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    def load(**variables):
        monkeypatch.delenv("DATABASE_URL", raising=False)
        monkeypatch.delenv("DUNKEL_SECRET_KEY", raising=False)
        for name, value in ({"DUNKEL_DATA_DIR": str(tmp_path / "data")} | variables).items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "dunkel/settings.py"))

    return load


def test_the_secret_key_is_generated_once_and_kept_from_other_users(settings_with, tmp_path):
    key = str(settings_with()["SECRET_KEY"])
    assert len(key) >= 50
    assert str(settings_with()["SECRET_KEY"]) == key
    assert stat.S_IMODE((tmp_path / "data/secret-key").stat().st_mode) == 0o600
    assert str(settings_with(DUNKEL_DATA_DIR=str(tmp_path / "other"))["SECRET_KEY"]) != key


def test_a_data_folder_that_cannot_be_made_is_named(settings_with, tmp_path):
    (tmp_path / "data").write_text("a file")
    with pytest.raises(SetupError, match="Cannot use the data folder"):
        str(settings_with()["SECRET_KEY"])


@pytest.mark.parametrize("typed", ["https://dunkel.example", " HTTPS://Dunkel.Example:443/ "])
def test_an_https_address_is_trusted_and_makes_cookies_secure(settings_with, typed):
    loaded = settings_with(DUNKEL_PUBLIC_URL=typed)
    assert loaded["CSRF_TRUSTED_ORIGINS"] == [loaded["PUBLIC_URL"]] == ["https://dunkel.example"]
    assert "dunkel.example" in loaded["ALLOWED_HOSTS"]
    assert loaded["SESSION_COOKIE_SECURE"]
    assert loaded["CSRF_COOKIE_SECURE"]
    assert loaded["SECURE_PROXY_SSL_HEADER"] == ("HTTP_X_FORWARDED_PROTO", "https")


def test_a_plain_address_keeps_its_port_and_trusts_no_proxy(settings_with):
    loaded = settings_with(DUNKEL_PUBLIC_URL="http://10.0.0.23:8000")
    assert loaded["PUBLIC_URL"] == "http://10.0.0.23:8000"
    assert "10.0.0.23" in loaded["ALLOWED_HOSTS"]
    assert not loaded["SESSION_COOKIE_SECURE"]
    assert loaded["SECURE_PROXY_SSL_HEADER"] is None


def test_mail_is_sent_only_when_a_server_is_named(settings_with):
    assert not settings_with(DUNKEL_EMAIL_URL="")["SENDS_MAIL"]
    loaded = settings_with(
        DUNKEL_EMAIL_URL="submission://gm:p%40ss@mail.example:587", DUNKEL_EMAIL_FROM="dunkel@mail.example"
    )
    assert loaded["SENDS_MAIL"]
    assert (loaded["EMAIL_HOST"], loaded["EMAIL_PORT"], loaded["EMAIL_USE_TLS"]) == (
        "mail.example",
        587,
        True,
    )
    assert (loaded["EMAIL_HOST_PASSWORD"], loaded["DEFAULT_FROM_EMAIL"]) == ("p@ss", "dunkel@mail.example")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DUNKEL_PUBLIC_URL", "dunkel.example"),
        ("DUNKEL_PUBLIC_URL", "https://dunkel.example/game"),
        ("DUNKEL_PUBLIC_URL", "https://dunkel.example:port"),
        ("DUNKEL_TIME_ZONE", "Middle/Earth"),
        ("DUNKEL_INVITATION_ONLY", "kanske"),
        ("DUNKEL_TRUSTED_PROXIES", "10.0.0.5,nginx"),
        ("DUNKEL_EMAIL_URL", "gm:hemligt@mail.example"),
        ("DUNKEL_EMAIL_URL", "submission://gm:hemligt@mail.example:587"),  # With no sender.
        ("DATABASE_URL", "sqlite:///dunkel.db"),
        ("DATABASE_URL", "postgres://gm:hemligt@localhost"),
        ("DATABASE_URL", "postgres://gm:hemligt#1@localhost/dunkel"),
        ("DATABASE_URL", "hemligt"),
    ],
)
def test_a_bad_variable_is_refused_by_name_without_showing_a_password(settings_with, name, value):
    with pytest.raises(SetupError, match=name) as refusal:
        settings_with(**{name: value})
    assert "hemligt" not in str(refusal.value)


def test_djangos_deployment_checks_find_nothing_behind_https(dunkel):
    result = dunkel.run("check", "--deploy", "--fail-level=DEBUG", DUNKEL_PUBLIC_URL="https://dunkel.example")
    assert (result.stdout, result.stderr) == ("System check identified no issues (3 silenced).\n", "")


def test_only_a_proxy_on_loopback_is_believed_unless_others_are_named(settings_with):
    assert settings_with()["TRUSTED_PROXIES"] == ["127.0.0.1/32", "::1/128"]
    named = settings_with(DUNKEL_TRUSTED_PROXIES="10.0.0.5, 10.1.2.3/16")
    assert named["TRUSTED_PROXIES"] == ["10.0.0.5/32", "10.1.0.0/16"]


def test_the_manual_lists_every_variable_and_no_other():
    def variables(*files):
        return set(re.findall(r"\bDUNKEL_[A-Z_]+", "".join((ROOT / file).read_text() for file in files)))

    read = variables("dunkel/settings.py", "dunkel/environment.py", "dunkel/server/listening.py") - {
        "DUNKEL_PORT"
    }
    assert read == set(re.findall(r"^\| `(DUNKEL_\w+)`", (ROOT / "docs/hosting.md").read_text(), re.M))
    assert variables("compose.yaml", "Dockerfile", "deploy/dunkel.service") <= read


def test_the_image_gets_every_package_and_the_pg_dump_of_its_database():
    let_in = set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M))
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    assert let_in >= set(build["targets"]["wheel"]["packages"])
    major = re.search(r"image: postgres:(\d+)", (ROOT / "compose.yaml").read_text())[1]
    assert f"postgresql-client-{major} " in (ROOT / "Dockerfile").read_text()
