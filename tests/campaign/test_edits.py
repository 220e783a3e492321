"""Two people who edit the same thing never undo each other unawares."""

import pytest
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from campaign.models import Campaign
from characters.creation import actions as creation
from journal.actions.sharing import share_page
from journal.drafts import Sharing
from monsters.actions import encounters
from sessions.schedule import actions as planning
from tests.cast import ASLAUG, client_of, text_of
from tests.journal.desk import Desk, pressing
from tests.sessions.steps import plan, url


class OpenForm:
    """A form as a browser holds it, from when the page was loaded."""

    def __init__(self, who, page, action=None):
        self.client, self.action, self.values = client_of(who), action or page, {}
        form = LexborHTMLParser(self.client.get(page).content).css_first(f'form[action="{self.action}"]')
        for field in form.css("input, select, textarea"):
            has = field.attributes
            if field.tag == "select":
                value = (field.css_first("[selected]") or field.css_first("option")).attributes["value"]
            elif has.get("type") in ("checkbox", "radio"):
                value = has.get("value", "on") if "checked" in has else None
            else:
                value = field.text() if field.tag == "textarea" else has.get("value") or ""
            self.values.setdefault(has["name"], []).extend([] if value is None else [value])

    def send(self, **changes):
        self.values |= changes
        return self.client.post(self.action, self.values)


@pytest.fixture
def settings_twice(cast):
    address = reverse("home:settings", args=[cast.campaign.pk])
    cast.set_options(open_sheets=True)
    Campaign.objects.update(description="Ett\n\nTvå")
    return OpenForm(cast.gm, address), OpenForm(cast.gm, address)


def test_the_second_gm_to_save_the_settings_does_not_reopen_closed_sheets(settings_twice):
    first, second = settings_twice
    assert first.send(open_sheets=[], description="Etta\n\nTvå").status_code == 303
    assert second.send(name="Tornet", description="Ett\n\nTvåa").status_code == 303
    now = Campaign.objects.get()
    assert (now.options.open_sheets, now.name, now.description) == (False, "Tornet", "Etta\n\nTvåa")


@pytest.mark.parametrize(("button", "percent"), [("replace", 30), ("keep_saved", 70)])
def test_two_values_for_one_setting_are_shown_and_chosen_between(settings_twice, button, percent):
    first, second = settings_twice
    first.send(sale_percent=70)
    clash = second.send(sale_percent=30, name="Tornet")
    shown = [node.text() for node in LexborHTMLParser(clash.content).css(".clash .prose")]
    assert (clash.status_code, shown, "Keep both" in text_of(clash)) == (422, ["70", "30"], False)
    assert second.send(**pressing(clash, button)).status_code == 303
    now = Campaign.objects.get()
    assert (now.options.sale_percent, now.name) == (percent, "Tornet")


def test_a_new_place_does_not_move_a_game_back(cast):
    session = plan(cast, days=30)
    form = OpenForm(cast.gm, url(cast, "move", session.pk))
    later = session.scheduled_at.replace(year=session.scheduled_at.year + 1, day=1, hour=12)
    later = later.replace(second=0, microsecond=0)
    planning.move(cast.gm, session.pk, planning.Plan(later))
    assert form.send(place="Källaren").status_code == 303
    session.refresh_from_db()
    assert (session.scheduled_at, session.place) == (later, "Källaren")


def test_a_corrected_attribute_does_not_take_back_another_gms_correction(cast):
    addresses = (reverse(f"characters:{name}", args=[cast.character.pk]) for name in ("manage", "correct"))
    form = OpenForm(cast.gm, *addresses)
    creation.correct_attributes(cast.gm, cast.character, ASLAUG | {"strength": 3}, any_sum=True)
    assert form.send(wisdom=0, any_sum="on").status_code == 422
    assert cast.fresh().attributes == ASLAUG | {"strength": 3}


def test_letting_readers_edit_does_not_share_a_page_that_was_just_closed(cast):
    page = Desk(cast).write("Tornet")
    action = reverse("journal:share", args=[cast.campaign.pk, page.pk])
    form = OpenForm(cast.gm, page.get_absolute_url(), action)
    share_page(cast.gm, page, Sharing("gm"))
    assert form.send(readers_may_edit="on").status_code == 303
    page.refresh_from_db()
    assert (page.audience, page.readers_may_edit) == ("gm", True)


def test_naming_a_guest_does_not_take_a_character_from_whoever_just_got_it(cast):
    creation.assign(cast.gm, cast.character, None)
    addresses = (reverse(f"characters:{name}", args=[cast.character.pk]) for name in ("manage", "assign"))
    form = OpenForm(cast.gm, *addresses)
    creation.assign(cast.gm, cast.character, cast.other.pk)
    assert "Bertil" in LexborHTMLParser(form.send(guest_name="Moa").content).css_first(".clash").text()
    assert cast.fresh().owner == cast.other


def test_two_gms_notes_on_an_encounter_are_both_kept(cast):
    ambush = encounters.create_encounter(cast.gm, "Bakhåll")
    action = reverse("monsters:change_encounter", args=[cast.campaign.pk, ambush.pk])
    form = OpenForm(cast.gm, ambush.get_absolute_url(), action)
    encounters.change_encounter(cast.gm, ambush.pk, name="Överfall", notes="Vid bron")
    assert form.send(**pressing(form.send(notes="I gryningen"), "keep_both")).status_code == 303
    ambush.refresh_from_db()
    assert (ambush.name, ambush.notes) == ("Överfall", "Vid bron\n\nI gryningen")
