"""Links that leave the browser lead back to the server."""

import email
import email.policy
import re
import ssl
import subprocess
from urllib.parse import quote

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.urls import reverse

from dunkel import environment
from tests.cast import Cast, client_of, make_user, text_of
from tests.programs import needed
from tests.setup.processes import free_port, get

LOGIN = b"dunkel@example.org", b"p@ss/ord"


class Mailbox:
    def __init__(self):
        self.letters = []

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def test_a_reset_mail_goes_out_over_starttls_with_a_login(db, settings, monkeypatch, tmp_path):
    certificate = (
        "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout key.pem -out cert.pem"
        " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run([needed("openssl"), *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    mailbox, port = Mailbox(), free_port()
    post_office = Controller(
        mailbox,
        hostname="127.0.0.1",
        port=port,
        tls_context=tls,
        require_starttls=True,
        auth_required=True,
        authenticator=lambda *given: AuthResult(success=tuple(given[-1]) == LOGIN),
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    login = ":".join(quote(each, safe="") for each in LOGIN)
    monkeypatch.setenv("DUNKEL_EMAIL_URL", f"submission://{login}@localhost:{port}")
    monkeypatch.setenv("DUNKEL_EMAIL_FROM", "dunkel@example.org")
    for name, value in {**environment.email(), "SENDS_MAIL": True}.items():
        setattr(settings, name, value)
    anna = make_user("Anna")
    anna.email = "anna@example.org"
    anna.save()

    post_office.start()
    try:
        client_of(None).post(reverse("accounts:forgotten_password"), {"email": anna.email})
    finally:
        post_office.stop()
    [letter] = mailbox.letters
    link = re.search(r"http://\S+", letter.get_content())[0]
    assert 'name="new_password' in client_of(None).get(link, follow=True).text
    assert letter["To"] == anna.email


def test_with_lan_an_invitation_made_on_localhost_has_the_networks_address(db, settings):
    settings.PUBLIC_URL = "http://192.168.1.20:8123"  # As --lan sets it.
    cast = Cast()
    gm = client_of(cast.gm)
    gm.post(reverse("campaign:invite", args=[cast.campaign.pk]), {"role": "player", "days": 7})
    page = text_of(gm.get(reverse("campaign:members", args=[cast.campaign.pk])))
    assert settings.PUBLIC_URL + cast.campaign.invitations.get().get_absolute_url() in page


def test_the_command_on_the_forgotten_page_exists_and_links_to_where_the_server_listens(lived_in, dunkel):
    dunkel.run("restore", lived_in.backup)
    running = dunkel.serve()
    page = get(running.url + reverse("accounts:forgotten_password")).read().decode()
    program, command = re.search(r"<code>(\S+) (\S+)", page).groups()
    dunkel.command = [dunkel.command[1].parent / program]
    link = dunkel.run(command, "demo-sl").stdout.splitlines()[-1]
    assert link.startswith(running.url.replace("127.0.0.1", "localhost") + "/account/password/")
