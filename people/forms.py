from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.forms import check_own_password
from accounts.models import User
from campaign.models import Campaign, Member, Role
from characters.models import Character
from common.fields import Form, LongText, WholeNumber
from people.membership import Orphans
from rules.character_file.shape import MAX_EPITAPH
from rules.options import MAX_POINTS


def _named(members: QuerySet[Member]) -> list[tuple[int, str]]:
    return [(each.pk, each.name) for each in members.select_related("user").order_by("user__username")]


class RoleForm(Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, widget=forms.RadioSelect)


class RemovalForm(Form):
    def __init__(self, *args: Any, member: Member, **options: Any) -> None:
        super().__init__(*args, **options)
        names = [character.name for character in member.characters.all()]
        if not names:
            return
        heirs = _named(member.campaign.members.filter(role=Role.PLAYER).exclude(pk=member.pk))
        self.fields["characters"] = forms.TypedChoiceField(
            label=_("What becomes of %(names)s?") % {"names": ", ".join(names)},
            choices=[
                (Orphans.TO_THE_GM.value, _("The GM takes over")),
                (Orphans.FREE_TO_CLAIM.value, _("Free for any player to claim")),
                (Orphans.TO_THE_HALL.value, _("To the hall of memory")),
                *((pk, _("%(name)s takes over") % {"name": name}) for pk, name in heirs),
            ],
            coerce=lambda value: int(value) if value.isdecimal() else Orphans(value),
        )


class LoanForm(Form):
    def __init__(self, *args: Any, character: Character, **options: Any) -> None:
        super().__init__(*args, **options)
        players = _named(character.campaign.members.filter(role=Role.PLAYER))
        self.borrowers = [(pk, name) for pk, name in players if pk != character.owner_id]
        self.fields["borrower"] = forms.TypedChoiceField(
            label=_("Lend to"), choices=self.borrowers, coerce=int, widget=forms.RadioSelect
        )


class EpitaphForm(Form):
    epitaph = LongText(label=_("Words to remember them by (optional)"), limit=MAX_EPITAPH, rows=3)


class SuccessionForm(Form):
    points = WholeNumber(label=_("FP to start with"), min_value=0, max_value=MAX_POINTS)
    coins = forms.BooleanField(label=_("Inherits the coins"), required=False)
    gear = forms.BooleanField(label=_("Inherits the gear"), required=False)

    def __init__(self, *args: Any, campaign: Campaign, **options: Any) -> None:
        super().__init__(*args, **options)
        players = _named(campaign.members.exclude(role=Role.SPECTATOR))
        self.fields["player"] = forms.TypedChoiceField(label=_("Played by"), choices=players, coerce=int)
        self.order_fields(["player"])


class AccountDeletionForm(Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        self._user = user

    def clean_password(self) -> None:
        check_own_password(self._user, self.cleaned_data["password"])
