from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.edits import EditForm
from campaign.models import Role
from campaign.models.campaigns import MAX_NAME
from common.fields import Form, LongText, WholeNumber
from rules.options import MAX_ATTRIBUTE_SUM, MAX_POINTS, Options


class CampaignForm(Form):
    name = forms.CharField(label=_("Name of the campaign"), max_length=MAX_NAME)
    description = LongText(label=_("A few words about it (optional)"), limit=2000, rows=4)
    hero_points = forms.BooleanField(
        label=_("Hero points"),
        help_text=_("The variant with a pool of points that boost rolls and feats."),
        required=False,
    )
    dying = forms.BooleanField(
        label=_("Dying before death"),
        help_text=_("A failed death save leaves a creature dying, with some minutes for first aid."),
        required=False,
    )
    attribute_sum = WholeNumber(
        label=_("Sum of a new character's attributes"),
        help_text=_("+3 in the book, +0 for ordinary folk, +6 for great heroes."),
        min_value=-MAX_ATTRIBUTE_SUM,
        max_value=MAX_ATTRIBUTE_SUM,
    )
    starting_points = WholeNumber(
        label=_("Improvement points for a new character"),
        help_text=_("Six points make a level."),
        min_value=0,
        max_value=MAX_POINTS,
    )
    sale_percent = WholeNumber(
        label=_("Things sell for this percentage of their price"), min_value=0, max_value=100
    )
    attribute_cap = forms.BooleanField(label=_("Bought attributes stop at +4"), required=False)
    perfect_doubles_damage = forms.BooleanField(
        label=_("A perfect hit rolls its damage twice"), required=False
    )
    open_sheets = forms.BooleanField(label=_("Players can read each other's sheets"), required=False)
    real_dice = forms.BooleanField(label=_("Players may type in what real dice show"), required=False)
    fate_needs_nod = forms.BooleanField(
        label=_("A re-roll that affects another player needs the GM's nod"), required=False
    )
    count_arrows = forms.BooleanField(label=_("Each shot uses up an arrow or a bolt"), required=False)
    wayward_magic = forms.BooleanField(
        label=_("Wayward magic: one spell in twenty goes wrong"), required=False
    )

    @property
    def options(self) -> Options:
        return Options(**{name: self.cleaned_data[name] for name in Options.model_fields})


class SettingsForm(CampaignForm, EditForm):
    pass


class InvitationForm(Form):
    role = forms.ChoiceField(label=_("Invite as"), choices=Role.choices)
    days = forms.TypedChoiceField(
        label=_("Valid for"),
        choices=[(1, _("A day")), (7, _("A week")), (30, _("A month"))],
        coerce=int,
        initial=7,
    )
