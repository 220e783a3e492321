"""The purse, what is carried, and the shop."""

from collections.abc import Callable
from functools import partial

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.change import FormToken
from campaign.models import LogEntry, LogKind
from campaign.receipts import Receipt
from campaign.submit import posted, submit
from characters.access import CharacterAccess, Right, access_to
from characters.gear import carrying, forms, purse, shop
from characters.gear.inventory import inventory
from characters.models import Character
from characters.posts import Data, character_post
from characters.undo.reversals import latest_step
from characters.vitals.history import last_played
from rules.character.changes import changes
from rules.character.sheet import Sheet
from rules.gear import kits, money, shopping
from rules.gear.things import USES
from rules.space.light import FLAMES
from rules.terms import WEAPON_USES

_SHOPPING = (LogKind.GEAR, LogKind.KIT, LogKind.PAYMENT)
_MAIN_DEFENCE = "defence.normal"


def _others(here: CharacterAccess) -> list[tuple[int, str]]:
    party = Character.objects.filter(campaign=here.member.campaign).exclude(pk=here.character.pk)
    return list(party.values_list("pk", "name"))


def _is_unequipped(character: Character) -> bool:
    """One who has gone into play with a weapon and no armour has chosen so."""
    tables = {item.table for item in character.carried}
    return "armour" not in tables and ("weapons" not in tables or not last_played(character))


def _purse_context(here: CharacterAccess) -> Data:
    """What the gear page and the shop both show."""
    context = here.context(money=money, shelf_names=shopping.SHELVES, slip=None, gold_form=None, outfit=None)
    if not here.may_edit:
        return context
    character, book = here.character, here.member.campaign.book
    slip = latest_step(here.member, character)
    if slip and slip.entry.kind in _SHOPPING and not slip.obstacle:
        context["slip"] = slip
    if not purse.has_had_starting_gold(character):
        context["gold_form"] = forms.StartingGoldForm()
    elif _is_unequipped(character):
        outfit = kits.outfit(character.build, character.copper, book)
        gains = changes(character.sheet, Sheet(outfit.worn_by(character.build), book))
        context |= {
            "outfit": outfit if any(piece.gear.equipped for piece in outfit.pieces) else None,
            "outfit_changes": [change for change in gains if change.key == _MAIN_DEFENCE],
        }
    return context


@require_safe
def gear_page(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.READ)
    party = _others(here) if here.may_edit and here.character.approved else []
    context = _purse_context(here) | {
        "inventory": inventory(here.character, for_gm=here.member.is_gm),
        "uses": USES,
        "lights": {each.fuel for each in FLAMES},
        "party": party,
        "payment_form": forms.PaymentForm(),
        "coin_gift_form": forms.CoinGiftForm(party=party),
        "purse_form": forms.PurseForm(),
        "parting_form": partial(forms.PartingForm, party=party, is_gm=here.member.is_gm),
    }
    return render(request, "characters/gear/gear.html", context)


@require_safe
def shop_page(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.EDIT)
    context = _purse_context(here) | {
        "gift": here.member.is_gm and "gift" in request.GET,
        "uses": WEAPON_USES,
        "shelves": shopping.shelves(here.character.sheet),
        "owned": {
            (i.table, i.key): i.quantity for i in here.character.carried if not (i.name or i.enchantment)
        },
    }
    return render(request, "characters/gear/shop.html", context)


@character_post(Right.EDIT, forms.StartingGoldForm)
def roll_gold(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return purse.roll_starting_gold(here.member, here.character, data["faces"], token)


@character_post(Right.EDIT, forms.PaymentForm)
def pay(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return purse.pay(here.member, here.character, data["amount"], data["reason"], token)


@character_post(Right.OVERRULE, forms.PurseForm)
def change_purse(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    act = purse.set_purse if data["how"] == "set" else purse.adjust_purse
    copper = -data["amount"] if data["how"] == "take" else data["amount"]
    return act(here.member, here.character, copper, data["reason"], token)


@character_post(Right.EDIT, forms.WareForm)
def buy_item(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    what = data["table"], data["key"], data["quantity"]
    return shop.buy_item(here.member, here.character, *what, token, gift=data["gift"], quoted=data["price"])


@character_post(Right.EDIT, forms.KitForm)
def buy_kit(here: CharacterAccess, data: Data, token: FormToken) -> None:
    # No receipt: it would repeat the whole list that the page now shows.
    shop.buy_kit(here.member, here.character, token, quoted=data["price"])


@character_post(Right.EDIT, forms.EquipForm)
def equip(here: CharacterAccess, data: Data, token: FormToken, item_id: int) -> LogEntry | Receipt:
    entry = carrying.equip(here.member, here.character, item_id, data["equipped"], token)
    return entry or Receipt(_("That was already done."))


def _submit(
    request: HttpRequest,
    here: CharacterAccess,
    form: BaseForm,
    act: Callable[[Data, FormToken], object],
    title: str,
    template: str = "form_page.html",
) -> HttpResponse:
    back = reverse("characters:gear", args=[here.character.pk])
    return submit(request, form, act, title=title, back=back, template=template)


@require_POST
def give_coins(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.EDIT)

    def act(data: Data, token: FormToken) -> LogEntry:
        return purse.give_coins(
            here.member, here.character, data["recipient"], data["amount"], data["reason"], token
        )

    return _submit(request, here, forms.CoinGiftForm(request.POST, party=_others(here)), act, _("Give coins"))


@require_POST
def part_with(request: HttpRequest, character_id: int, item_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.EDIT)

    def act(data: Data, token: FormToken) -> LogEntry:
        thing, quantity = (here.member, here.character, item_id), data["quantity"]
        if data["how"] == "sell":
            return shop.sell_item(*thing, quantity, token, agreed=data.get("agreed"))
        if data["how"] == "give":
            return carrying.give_item(*thing, data["recipient"], quantity, token)
        return carrying.drop_item(*thing, quantity, token)

    form = forms.PartingForm(request.POST, party=_others(here), is_gm=here.member.is_gm)
    return _submit(request, here, form, act, here.character.name)


@require_http_methods(["GET", "HEAD", "POST"])
def write_item(request: HttpRequest, character_id: int, item_id: int | None = None) -> HttpResponse:
    here = access_to(request, character_id, Right.EDIT)
    book = here.member.campaign.book
    item = None if item_id is None else get_object_or_404(here.character.items, pk=item_id)
    form = forms.ItemForm(posted(request), book=book, is_gm=here.member.is_gm, item=item)

    def act(data: Data, token: FormToken) -> LogEntry | Receipt:
        if item:
            thing = here.member, here.character, item.pk
            entry = carrying.alter_item(*thing, form.likeness, data.get("only"), token, recount=form.recount)
            return entry or Receipt(_("Nothing was changed."))
        return carrying.add_item(here.member, here.character, form.likeness, data["quantity"], token)

    title = _("Change %(thing)s") % {"thing": item.label(book)} if item else _("Write down a thing")
    if here.member.is_gm and not item:
        title = _("Give a thing to %(name)s") % {"name": here.character.name}
    return _submit(request, here, form, act, title, template="characters/gear/item.html")


routes = [
    path("characters/<int:character_id>/gear/", gear_page, name="gear"),
    path("characters/<int:character_id>/gear/purse/", change_purse, name="change_purse"),
    path("characters/<int:character_id>/gear/purse/roll/", roll_gold, name="roll_gold"),
    path("characters/<int:character_id>/gear/purse/pay/", pay, name="pay"),
    path("characters/<int:character_id>/gear/purse/give/", give_coins, name="give_coins"),
    path("characters/<int:character_id>/gear/shop/", shop_page, name="shop"),
    path("characters/<int:character_id>/gear/shop/buy/", buy_item, name="buy_item"),
    path("characters/<int:character_id>/gear/shop/kit/", buy_kit, name="buy_kit"),
    path("characters/<int:character_id>/gear/new/", write_item, name="add_item"),
    path("characters/<int:character_id>/gear/<int:item_id>/", write_item, name="alter_item"),
    path("characters/<int:character_id>/gear/<int:item_id>/equip/", equip, name="equip"),
    path("characters/<int:character_id>/gear/<int:item_id>/part/", part_with, name="part_with"),
]
