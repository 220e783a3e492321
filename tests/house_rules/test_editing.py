import pytest
from django.http import QueryDict
from django.utils import translation

from campaign.actions.campaigns import create_campaign
from characters.adjustments.actions import add_adjustment
from characters.models import Item
from characters.undo.reversals import undo_entry
from house_rules.forms import EntryForm
from house_rules.layouts import VARIANT
from monsters.actions.bestiary import create_monster
from rules.monsters.block import StatBlock
from rules.tables import facts, house
from rules.tables.book import BOOK, TABLES
from rules.text import Refused, Text
from tests.cast import client_of, text_of

FLAIL = {"name": "Slaga", "price": "8,5", "damage": "1d8", "martial": "on"}


def words(entry, book):
    return {fact.label.en: " ".join(fact.value.en.split()) for fact in facts.facts(entry, book)}


def untouched(kind, row):
    data = QueryDict(mutable=True)
    for field in EntryForm(None, kind, BOOK, dict(row)):
        if (value := field.value()) is not None and value is not False:
            data.setlist(field.name, list(map(str, value if isinstance(value, list | tuple) else [value])))
    form = EntryForm(data, kind, BOOK, dict(row))
    assert form.is_valid(), (row.name, form.errors)
    return form.entry_fields


@pytest.mark.parametrize("table", TABLES)
def test_the_form_can_state_every_entry_of_the_game_exactly(table):
    with translation.override("sv"):
        for key, entry in BOOK.table(table).items():
            fields = untouched(table, entry)
            if table == "effects":
                fields["variants"] = {name: untouched(VARIANT, way) for name, way in entry.variants.items()}
            assert house.checked(BOOK, table, key, fields).model_dump() == entry.model_dump()


@pytest.mark.parametrize("table", TABLES)
def test_every_field_of_an_entry_is_in_its_form(table):
    set_elsewhere = {"key", "ruling", "retired", "section", "variants"}
    assert TABLES[table].model_fields.keys() - set_elsewhere == {
        piece.name for piece in EntryForm(None, table, BOOK, {})._pieces
    }


def test_saving_an_untouched_page_makes_no_house_rule(cast, desk):
    for path in ("entries/effects/magic_missile/", "entries/weapons/dagger/", "variants/light/darkness/"):
        desk.save(path)
    assert not cast.campaign.house_rules.exists()
    assert not cast.campaign.log.unfiltered().filter(kind="house_rule").exists()


def test_an_own_weapon_can_be_trained_in_and_fought_with_in_this_campaign_only(cast, desk):
    desk.save("new/weapons/", **FLAIL)
    assert desk.book.weapons["house_slaga"].price == 850
    Item.objects.create(creature=cast.character, table="weapons", key="house_slaga")
    assert cast.fresh().sheet.attacks[0].bonus.total == 2 - 4
    cast.buy("weapon_training:house_slaga")
    attack = cast.fresh().sheet.attacks[0]
    assert (attack.bonus.total, str(attack.damage)) == (2, "1t8+2")
    assert "house_slaga" not in create_campaign(cast.gm.user, "En annan").book.weapons


@pytest.mark.parametrize(
    ("table", "typed", "expected"),
    [
        ("armour", {"price": "40", "bonus": 4, "weight": "heavy"}, {"Kind": "heavy armour", "Defence": "+4"}),
        ("shields", {"price": "3 silver", "bonus": 1}, {"Price": "3 sp", "Kind": "small shield"}),
        ("items", {"price": "0"}, {"Price": "0 gp"}),
        ("items", {"price": "1 500"}, {"Price": "1 500 gp"}),
        ("actions", {"attribute": "strength", "armour_penalty": "on"}, {"Armour penalty": "yes"}),
        ("abilities", {"uses_per_day": 2}, {"Price": "only the GM gives it", "Uses a day": "2"}),
        (
            "feats",
            {"needs_attributes_wisdom": "−1", "needs_grade": 2},
            {"Requires": "Wisdom −1, Highest grade 2"},
        ),
    ],
)
def test_each_kind_of_entry_can_be_added_and_read_by_every_member(cast, desk, table, typed, expected):
    desk.save(f"new/{table}/", name="<b>Ny</b>", description="Rad 1\r\nRad 2", **typed)
    assert expected.items() <= words(desk.book.table(table)["house_b_ny_b"], desk.book).items()
    page = client_of(cast.spectator).get(desk.root).text
    assert "&lt;b&gt;Ny&lt;/b&gt;" in page
    assert "Rad 1\nRad 2" in page
    assert "/entries/" not in page


def test_an_effect_of_any_grade_grows_with_its_caster(desk):
    desk.save(
        "new/effects/",
        name="Eldklot",
        grade=12,
        range="unit1",
        range_base="120",
        range_per_level="1,5",
        duration="unit600",
        duration_per_level="2",
        damage="1t6",
        damage_times_per_level=1,
        damage_times_at_most=10,
        bonus0="save.will",
        bonus0_base="-2",
    )
    effect = desk.book.effects["house_eldklot"]
    assert (effect.grade, effect.range.at(24), effect.duration.at(24)) == (12, 156, 48 * 600)
    assert [str(effect.damage.at(level)) for level in (6, 24)] == ["6t6", "10t6"]
    assert words(effect, desk.book)["Will"] == "−2"


def test_choosing_no_number_takes_a_bonus_off_an_effect(desk):
    desk.save("entries/effects/shield/", bonus0="")
    assert desk.book.effects["shield"].bonuses == ()


def test_variants_are_added_changed_copied_and_removed(desk):
    desk.save("variants/light/", name="Skymning", area="3 m")
    desk.save("variants/light/darkness/", area="1 m")
    desk.save("new/effects/?like=light", name="Irrbloss")
    desk.press("variants/light/darkness/remove/")
    areas = {
        key: [way.area.en for way in desk.book.effects[key].variants.values()]
        for key in ("light", "house_irrbloss")
    }
    assert areas == {"light": ["3 m"], "house_irrbloss": ["1 m", "3 m"]}


@pytest.mark.parametrize(
    ("table", "typed", "field", "why"),
    [
        ("weapons", FLAIL | {"damage": "mycket"}, "damage", "mycket"),
        ("weapons", FLAIL | {"price": "3 daler"}, "price", "daler"),
        ("weapons", FLAIL | {"uses": ["thrown"]}, "increment", "range increment"),
        ("weapons", FLAIL | {"name": "  DOLK "}, "", "Dagger already exists"),
        ("weapons", FLAIL | {"name": "x" * 101}, "name", "at most 100"),
        ("effects", {"spell": []}, "miracle", "a spell, a miracle or both"),
        ("effects", {"range": "unit1"}, "range_base", "Give a base"),
        ("effects", {"range": "unit1", "range_base": "nan"}, "range_base", "number"),
        ("effects", {"duration": "unit14400", "duration_base": 700}, "duration_base", "At most 694"),
        ("effects", {"healing_plus_base": 2}, "healing", "Give the dice"),
        ("effects", {"helpless": "on"}, "condition", "Name the state"),
        ("effects", {"missiles_base": 2}, "damage", "Give the dice"),
        ("effects", {"bonus0": "life"}, "bonus0_base", "Give an amount"),
        ("feats", {"bonus0_amount": 2}, "bonus0", "Choose what"),
        (
            "feats",
            {"bonus0": "life", "bonus0_amount": 1, "bonus1": "life", "bonus1_amount": 2},
            "bonus1",
            "already",
        ),
    ],
)
def test_bad_input_is_named_beside_its_field_and_nothing_is_saved(cast, desk, table, typed, field, why):
    assert why in desk.attempt(f"new/{table}/", **{"name": "Ny"} | typed)[field]
    assert not cast.campaign.house_rules.exists()


def test_without_javascript_a_refused_form_keeps_what_was_typed(desk):
    reply = desk.client.post(
        desk.root + "new/items/", {"name": "Lur", "description": "Av näver.", "price": "?"}
    )
    assert reply.status_code == 422
    assert "Av näver.</textarea>" in reply.text


def test_a_form_sent_twice_adds_one_entry(cast, desk):
    data = desk.open("new/weapons/") | FLAIL
    assert [desk.send("new/weapons/", data) for _ in range(2)] == [{}, {}]
    assert cast.campaign.house_rules.count() == 1


def test_a_new_price_never_rewrites_what_was_paid(cast, desk):
    first = cast.buy("defence")
    desk.save("entries/improvements/defence/", price=3)
    assert cast.fresh().build.points_unspent == 5
    cast.buy("defence")
    assert cast.fresh().build.points_unspent == 2
    undo_entry(cast.gm, cast.character, first.pk)
    assert cast.fresh().build.points_unspent == 3


def test_a_changed_figure_reaches_the_sheet_is_logged_and_can_go_back_to_the_book(cast, desk):
    Item.objects.create(creature=cast.character, table="armour", key="leather", equipped=True)
    desk.save("entries/armour/leather/", bonus=3)
    assert cast.campaign.house_rules.get().fields == {"bonus": 3}
    assert cast.fresh().sheet.defence["normal"].total == 13
    assert cast.campaign.log.unfiltered().first().text == Text(
        "Changed Leather armour. Defence: +2 → +3", "Ändrade Läder. Försvar: +2 → +3"
    )
    assert "<del>+2</del> → <ins>+3</ins>" in client_of(cast.other).get(desk.root).text
    desk.press("entries/armour/leather/delete/")
    assert cast.fresh().sheet.defence["normal"].total == 12
    assert not cast.campaign.house_rules.exists()


def test_changing_a_feat_that_gives_life_moves_its_holders_life(cast, desk):
    desk.save("new/feats/", name="Seg", mighty="on", bonus0="life", bonus0_amount=3)
    cast.buy("feat:house_seg")
    assert (cast.fresh().vitals.life, cast.fresh().build.points_unspent) == (10, 4)
    desk.save("entries/feats/house_seg/", bonus0_amount=1)
    assert (cast.fresh().vitals.life, cast.fresh().vitals.maximum_life) == (8, 8)
    assert "has been bought" in desk.attempt("entries/feats/house_seg/", applies_to="weapon")[""]


def test_two_editors_keep_both_changes_unless_they_changed_the_same_thing(desk):
    path = "entries/weapons/dagger/"
    first, second, third = (desk.open(path) for _ in range(3))
    assert desk.send(path, first | {"price": "3"}) == {}
    assert desk.send(path, second | {"damage": "1t6"}) == {}
    assert "Someone changed the same thing" in desk.send(path, third | {"price": "9"})[""]
    assert (desk.book.weapons["dagger"].price, desk.book.weapons["dagger"].damage) == (300, "1t6")


def test_what_is_retired_is_kept_by_its_holders_and_cannot_be_bought_until_it_is_back(cast, desk):
    desk.save("new/actions/", name="Simma", attribute="strength")
    cast.buy("action:house_simma")
    desk.press("entries/actions/house_simma/retire/")
    assert cast.fresh().sheet.actions["house_simma"].total == 3
    with pytest.raises(Refused, match="No longer available"):
        cast.buy("action:house_simma")
    desk.press("entries/actions/house_simma/reinstate/")
    cast.buy("action:house_simma")
    assert cast.fresh().sheet.actions["house_simma"].total == 4


USES = {
    "bought": lambda cast, desk: cast.buy("action:house_simma"),
    "undone": lambda cast, desk: undo_entry(cast.gm, cast.character, cast.buy("action:house_simma").pk),
    "adjusted": lambda cast, desk: add_adjustment(cast.gm, cast.character, "action.house_simma", 1, "Gälar"),
    "dropped ring": lambda cast, desk: Item.objects.create(
        creature=cast.character, table="items", name="Ring", quantity=0, bonuses={"action.house_simma": 1}
    ),
    "monster": lambda cast, desk: create_monster(
        cast.gm, StatBlock(name=Text.same("Näck"), stated={"action.house_simma": 9})
    ),
    "in a feat": lambda cast, desk: desk.save(
        "new/feats/", name="Säl", bonus0="action.house_simma", bonus0_amount=2
    ),
}


@pytest.mark.parametrize("use", USES)
def test_what_is_or_has_been_in_use_cannot_be_deleted(cast, desk, use):
    desk.save("new/actions/", name="Simma", attribute="strength")
    USES[use](cast, desk)
    assert "retired but not deleted" in desk.press("entries/actions/house_simma/delete/")[""]
    assert "house_simma" in desk.book.actions


def test_what_was_never_used_can_be_deleted_whatever_else_has_a_similar_key(cast, desk):
    for name in ("Simma", "Simma fort"):
        desk.save("new/actions/", name=name, attribute="strength")
    cast.buy("action:house_simma_fort")
    assert desk.press("entries/actions/house_simma/delete/") == {}
    assert "house_simma" not in desk.book.actions
    assert "has been deleted" in desk.press("entries/actions/house_simma/retire/")[""]


def test_the_sheet_leads_to_a_house_entrys_text_and_otherwise_to_the_reference(cast, desk):
    desk.save("new/actions/", name="Simma", attribute="strength", description="Hålla huvudet över ytan.")
    player = client_of(cast.owner)
    link = f"{desk.root}term/action.house_simma/"
    assert link in text_of(player.get(cast.character.get_absolute_url()))
    assert player.get(link).url == f"{desk.root}#actions-house_simma"
    assert player.get(f"{desk.root}term/action.climb/").url == "/rules/term/action.climb/"


@pytest.mark.parametrize(
    "path", ["new/improvements/", "new/items/?like=x", "entries/numbers/life/", "variants/light/x/"]
)
def test_what_is_not_in_the_book_is_not_found(desk, path):
    assert desk.client.get(desk.root + path).status_code == 404
