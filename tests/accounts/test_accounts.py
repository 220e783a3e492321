import re
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import actions
from accounts.forms import SignUpForm
from accounts.models import User
from rules.text import Refused

pytestmark = pytest.mark.django_db

PASSWORD = "sju sorters kakor"
NEW = {"new_password1": "en helt annan fras", "new_password2": "en helt annan fras"}


@pytest.fixture
def client():
    return Client(headers={"accept-language": "en"})


@pytest.fixture
def asa():
    return User.objects.create_user("Åsa O'Hara", "asa@example.org", PASSWORD)


def sign_up(client, name="Örjan", password=PASSWORD, **more):
    return client.post("/account/sign-up/", {"username": name, "password": password, **more})


def sign_in(client, name="Åsa O'Hara", password=PASSWORD, **more):
    return client.post("/account/sign-in/", {"username": name, "password": password, **more})


def printed_link(*command):
    out = StringIO()
    call_command(*command, stdout=out, stderr=StringIO())
    return out.getvalue().strip()


def use_link(client, link):
    form_page = client.get(link)
    return client.post(form_page.url, NEW) if form_page.status_code == 302 else form_page


def test_signing_up_needs_no_address_and_signs_in_with_the_language_being_read(client):
    assert sign_up(client, "  Örjan   Ek ").url == "/"
    user = get_user(client)
    assert (user.name, user.language, user.email) == ("Örjan Ek", "en", "")
    assert user.check_password(PASSWORD)


@pytest.mark.parametrize("name", ["Åsa O'Hara", "åSA o'hara", "A\u030asa  O'Hara", "Åsa O’Hara"])
def test_a_name_is_taken_however_it_is_typed(client, asa, name):
    assert "That name is taken" in sign_up(client, name).text
    assert User.objects.count() == 1


@pytest.mark.parametrize("first", "'’‘")
@pytest.mark.parametrize("later", "'’")
def test_the_apostrophe_that_an_iphone_types_is_the_plain_one(client, first, later):
    assert sign_up(Client(), f"D{first}Artagnan").status_code == 302
    sign_in(client, f"d{later}artagnan")
    assert get_user(client).name == "D'Artagnan"
    assert printed_link("reset_link", f"D{later}Artagnan")


def test_the_loser_of_a_race_for_a_name_is_refused(rf):
    form = SignUpForm({"username": "örjan", "password": PASSWORD})
    assert form.is_valid()
    User.objects.create_user("ÖRJAN")
    with pytest.raises(Refused, match="taken"):
        actions.sign_up(rf.post("/"), form)
    assert User.objects.count() == 1


@pytest.mark.parametrize(("password", "why"), [("kort", "too short"), ("password", "too common")])
def test_a_weak_password_is_explained_and_the_name_is_kept(client, password, why):
    page = sign_up(client, password=password).text
    assert why in page
    assert 'value="Örjan"' in page
    assert not User.objects.exists()


@pytest.mark.parametrize("enter", [sign_in, sign_up])
@pytest.mark.parametrize(("wanted", "reached"), [("/join/x/", "/join/x/"), ("https://example.org/", "/")])
def test_next_is_followed_only_within_the_site(client, asa, enter, wanted, reached):
    assert enter(client, next=wanted).url == reached


@pytest.mark.parametrize(("here", "there"), [("sign-in", "sign-up"), ("sign-up", "sign-in")])
def test_next_survives_switching_between_sign_in_and_sign_up(client, here, there):
    page = client.get(f"/account/{here}/?next=/join/x/").text
    assert f"/account/{there}/?next=%2Fjoin%2Fx%2F" in page
    assert 'name="next" value="/join/x/"' in page


def test_sign_in_takes_any_letter_case_and_sign_out_ends_it(client, asa):
    sign_in(client, " åsa o'HARA ")
    assert get_user(client) == asa
    client.post("/account/sign-out/")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("name", ["", "x" * 5000, "a\0b"], ids=["empty", "long", "nul"])
@pytest.mark.parametrize("enter", [sign_in, sign_up])
def test_an_impossible_name_gets_a_message(client, enter, name):
    assert re.search('class="(error|problem)"', enter(client, name).text)


def test_five_wrong_passwords_pause_a_name_in_every_spelling_but_nobody_else(client, asa):
    names = ["Åsa O'Hara", "ÅSA O'HARA", "åsa o'hara", "åsa  o'hara", "Åsa o’hara"]
    assert [sign_in(client, name, "fel").status_code for name in names] == [200, 200, 200, 200, 429]
    assert "Try again in 10 min" in sign_in(client).text
    assert get_user(client).is_anonymous
    User.objects.create_user("Bo", password=PASSWORD)
    assert sign_in(client, "Bo").status_code == 302


def test_only_a_right_password_starts_the_count_again(client, asa):
    for password in ["fel"] * 4 + [PASSWORD] + ["fel"] * 4 + [""]:
        assert sign_in(Client(), password=password).status_code == (302 if password == PASSWORD else 200)
    assert sign_in(client, password="fel").status_code == 429


def test_the_command_ends_every_pause(client, asa):
    assert [sign_in(client, password="fel").status_code for _ in range(5)][-1] == 429
    call_command("axes_reset")
    assert sign_in(client).status_code == 302


def test_a_new_password_ends_the_pause(client, asa):
    for _ in range(5):
        sign_in(client, password="fel")
    use_link(Client(), printed_link("reset_link", asa.name))
    assert sign_in(client, password=NEW["new_password1"]).status_code == 302


def test_invitation_only_admits_the_first_account_and_no_more(client, settings):
    settings.INVITATION_ONLY = True
    assert sign_up(Client(), "Först").status_code == 302
    assert "invitation link" in client.get("/account/sign-up/").text
    assert sign_up(client).status_code == 403
    assert [user.name for user in User.objects.all()] == ["Först"]


def test_language_and_theme_follow_the_account_not_the_browser(client, asa):
    client.force_login(asa)
    page = client.post("/account/", {"language": "sv", "theme": "dark"}, follow=True).text
    assert '<html lang="sv" data-theme="dark">' in page
    page = client.post("/account/", {"language": "en", "theme": ""}, follow=True).text
    assert '<html lang="en">' in page


def test_changing_the_address_takes_the_password(client, asa):
    client.force_login(asa)
    for password, stored in [("fel", "asa@example.org"), (PASSWORD, "ny@example.org")]:
        client.post("/account/email/", {"email": "ny@example.org", "password": password})
        asa.refresh_from_db()
        assert asa.email == stored


def test_changing_the_password_signs_out_other_devices_only(client, asa):
    other = Client()
    for each in (client, other):
        sign_in(each)
    assert client.post("/account/password/", {"old_password": "fel", **NEW}).status_code == 200
    client.post("/account/password/", {"old_password": PASSWORD, **NEW})
    assert get_user(client) == asa
    assert get_user(other).is_anonymous


def test_a_reset_link_is_on_the_public_address_and_works_once(client, asa, settings):
    assert printed_link("reset_link", asa.name).startswith("http://localhost:8000/account/")
    settings.PUBLIC_URL = "https://dunkel.example.org"
    link = printed_link("reset_link", "åsa o'hara")
    assert link.startswith("https://dunkel.example.org/account/")
    use_link(client, link)
    assert get_user(client).check_password(NEW["new_password1"])
    assert "has been used" in use_link(client, link).text


def test_add_user_makes_an_account_that_its_link_opens(client, settings):
    settings.INVITATION_ONLY = True
    link = printed_link("add_user", "Bo")
    assert not User.objects.get().has_usable_password()
    use_link(client, link)
    assert get_user(client).name == "Bo"


@pytest.mark.parametrize(
    ("command", "name", "why"),
    [("reset_link", "Bo", "no user"), ("add_user", "ÅSA O'HARA", "taken"), ("add_user", "<b>", "letters")],
)
def test_commands_say_what_is_wrong_with_a_name(asa, command, name, why):
    with pytest.raises(CommandError, match=why):
        printed_link(command, name)


def test_without_mail_the_page_says_whom_to_ask(client, asa, mailoutbox):
    page = client.post("/account/password/forgotten/", {"email": asa.email}).text
    assert "whoever runs this server" in page
    assert 'name="email"' not in page
    assert not mailoutbox


def test_with_mail_a_known_address_gets_a_link_and_an_unknown_one_looks_the_same(
    client, asa, settings, mailoutbox
):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://dunkel.example.org"
    for address in ("ASA@example.org", "okand@example.org"):
        assert (
            "on its way" in client.post("/account/password/forgotten/", {"email": address}, follow=True).text
        )
    (mail,) = mailoutbox
    assert "Åsa O'Hara" in mail.body
    use_link(client, re.search(r"https://dunkel.example.org/\S+", mail.body)[0])
    assert get_user(client) == asa
