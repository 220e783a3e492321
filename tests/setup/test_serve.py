import gzip
import json
import os
import socket
import subprocess
import sys
import zipfile
from argparse import ArgumentParser
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import pytest
from django.db import connection

from dunkel import environment
from dunkel.host import SetupError
from dunkel.server import listening
from dunkel.server.health import healthz
from tests.setup.databases import new_database, url_of
from tests.setup.processes import ROOT, finish, free_port, get


def test_the_wheel_serves_outside_the_checkout_and_writes_nothing_in_its_installation(dunkel, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    installed = set(site.rglob("*"))
    packages = {marker.parent.name for marker in ROOT.glob("*/__init__.py")} - {"tests", "benchmarks"}
    assert {marker.parent.name for marker in site.glob("*/__init__.py")} == packages
    assert site / "dunkel/locale/sv/LC_MESSAGES/django.mo" in installed

    dunkel.command = [sys.executable, "-B", "-c", "from dunkel.cli import main; main()"]
    running = dunkel.serve(PYTHONPATH=str(site), DUNKEL_PUBLIC_URL="http://table.example")
    assert "Players open http://table.example" in running.said
    assert get(f"{running.url}/rules/", Host="table.example").status == 200
    assert get(f"{running.url}/").status == 200
    assert not (dunkel.data_folder / "backups").exists()

    stylesheet = max((ROOT / "static").rglob("*.css"), key=lambda file: file.stat().st_size)
    manifest = json.loads((dunkel.data_folder / "static/staticfiles.json").read_text())
    hashed = manifest["paths"][stylesheet.relative_to(ROOT / "static").as_posix()]
    response = get(f"{running.url}/static/{hashed}", **{"Accept-Encoding": "gzip"})
    assert "immutable" in response.headers["Cache-Control"]
    assert gzip.decompress(response.read())[:20] == stylesheet.read_bytes()[:20]

    running.terminate()
    assert finish(running) == (0, "")
    assert dunkel.postgres_pid() is None
    assert set(site.rglob("*")) == installed


def test_a_taken_port_gets_one_line_and_starts_no_database(dunkel):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = dunkel.run("serve", "--port", port)
    assert result.returncode == 1
    assert (
        result.stderr == f"Cannot listen on port {port}: it is already in use. Choose another with --port.\n"
    )
    assert not (dunkel.data_folder / "postgres").exists()


def test_an_unreachable_database_gets_one_line_without_the_password(dunkel):
    url = f"postgres://gm:hemligt@127.0.0.1:{free_port()}/dunkel"
    result = dunkel.run("serve", "--port", free_port(), DATABASE_URL=url)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert line.startswith("Cannot use the database:")
    assert "127.0.0.1" in line
    assert "hemligt" not in line
    assert not (dunkel.data_folder / "postgres").exists()


def test_a_command_before_the_first_start_says_what_to_do(dunkel):
    with new_database() as name:
        result = dunkel.run("make_admin", "Boel", DATABASE_URL=url_of(name))
    assert result.stderr == "The database is not up to date. Run `bin/dunkel migrate` or start the server.\n"


@pytest.mark.django_db(transaction=True)
def test_the_health_check_fails_while_the_database_does_not_answer(rf):
    with pytest.raises(Exception, match="terminating connection"), connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")
    assert healthz(rf.get("/healthz")).status_code == 503
    connection.close()
    assert healthz(rf.get("/healthz")).status_code == 200


@pytest.fixture
def options(monkeypatch):
    def parse(*arguments, **variables):
        monkeypatch.setattr(os, "environ", variables)
        listening.add_arguments(parser := ArgumentParser())
        found = parser.parse_args(arguments)
        return str(found.address), found.port, found.workers

    return parse


def test_one_worker_listens_on_loopback_unless_asked_for_more(options):
    assert options() == ("127.0.0.1", 8000, 1)


def test_a_flag_wins_over_its_variable(options):
    variables = {"DUNKEL_LISTEN_ADDRESS": "::", "DUNKEL_LISTEN_PORT": "81", "DUNKEL_WORKERS": " 3 "}
    assert options(**variables) == ("::", 81, 3)
    assert options("--address=10.0.0.2", "--port=82", "--workers=2", **variables) == ("10.0.0.2", 82, 2)


@pytest.mark.parametrize("variable", ["DUNKEL_LISTEN_ADDRESS", "DUNKEL_LISTEN_PORT", "DUNKEL_WORKERS"])
@pytest.mark.parametrize("value", ["0", "many", "70000"])
def test_a_bad_variable_for_a_flag_is_refused_by_name(options, variable, value):
    with pytest.raises(SetupError, match=f"{variable} must be .* not '{value}'"):
        options(**{variable: value})


def test_connections_send_small_replies_at_once():
    with (
        listening.listen(ip_address("127.0.0.1"), 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize("port", ["0", "65536", "-1", "åtta"])
def test_a_port_that_cannot_exist_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        listening.prepare_environment([f"--port={port}"])
    assert "from 1 to 65535" in capsys.readouterr().err


@pytest.fixture
def lan_url(monkeypatch):
    def prepare(interfaces, **variables):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(os, "environ", variables)
        listening.prepare_environment(["--demo", "--lan", "--port", "8123"])
        return environment.public_url()

    return prepare


def test_lan_gives_guests_the_address_on_the_real_network(lan_url):
    interfaces = {
        "lo": "127.0.0.1",
        "virbr0": "192.168.122.1",
        "docker0": "172.17.0.1",
        "eth0": ("fe80::1", 0, 2),
        "wlan0": "10.0.0.23",
    }
    assert lan_url(interfaces) == "http://10.0.0.23:8123"


def test_lan_keeps_an_address_that_was_given(lan_url):
    assert lan_url({"wlan0": "10.0.0.23"}, DUNKEL_PUBLIC_URL="http://table.example") == "http://table.example"


def test_lan_without_a_network_says_so(lan_url):
    with pytest.raises(SetupError, match="no network"):
        lan_url({"lo": "127.0.0.1", "eth0": "169.254.3.4"})


def test_tests_never_use_the_developers_data_folder(dunkel):
    used = dunkel.evaluate("settings.DATA_DIR", DJANGO_SETTINGS_MODULE="tests.settings")
    assert not Path(used).is_relative_to(dunkel.data_folder)
