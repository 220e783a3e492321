from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.edits import EditForm
from campaign.models import Member, Role
from characters.advancement.forms import MAX_AWARD
from common import pictures
from common.fields import FileContent, Form, LongText, WholeNumber, refusal_as_error
from common.markdown_size import check_growth
from journal.drafts import Draft, Sharing, as_title
from journal.models import MAX_CAPTION, MAX_TITLE, Audience, Kind, Page, QuestState


class _MemberForm(Form):
    """Has the fields `gm_fields` only for a GM."""

    gm_fields: tuple[str, ...] = ()

    def __init__(self, *args: Any, member: Member, **options: Any) -> None:
        super().__init__(*args, **options)
        if not member.is_gm:
            self.fields = {name: field for name, field in self.fields.items() if name not in self.gm_fields}


class _TextsForm(_MemberForm):
    text = LongText(label=_("Text"), rows=12)
    gm_text = LongText(
        label=_("Only for the GM"), help_text=_("No player sees this part, whoever the page is for.")
    )
    gm_fields = ("gm_text",)


class PreviewForm(_TextsForm):
    def clean(self) -> None:
        with refusal_as_error():
            for text in self.cleaned_data.values():
                check_growth(text)


class _WritingForm(_TextsForm):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    kind = forms.ChoiceField(label=_("Kind of page"), choices=Kind.choices)

    def clean_title(self) -> str:
        with refusal_as_error():
            return as_title(self.cleaned_data["title"])

    @property
    def draft(self) -> Draft:
        data = self.cleaned_data
        return Draft(data["title"], data["kind"], data["text"], data.get("gm_text", ""))


class PageEditForm(_WritingForm):
    version = forms.CharField(widget=forms.HiddenInput)


class SharingForm(_MemberForm):
    audience = forms.ChoiceField(
        label=_("Who may read it?"), choices=Audience.choices, widget=forms.RadioSelect
    )
    readers = forms.TypedMultipleChoiceField(
        label=_("Chosen players"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    readers_may_edit = forms.BooleanField(label=_("Players who read it may also edit it"), required=False)

    def __init__(self, *args: Any, member: Member, **options: Any) -> None:
        super().__init__(*args, member=member, **options)
        audience, readers = self.fields["audience"], self.fields["readers"]
        assert isinstance(audience, forms.ChoiceField)
        assert isinstance(readers, forms.ChoiceField)
        others = member.campaign.members.exclude(role=Role.GM).exclude(pk=member.pk).select_related("user")
        readers.choices = [(each.pk, each.name) for each in others.order_by("user__username")]
        if not member.is_gm:
            chosen = (Audience.CHOSEN.value, _("The GM, me and those I choose"))
            audience.choices = [chosen, (Audience.ALL.value, Audience.ALL.label)]

    @property
    def sharing(self) -> Sharing:
        data = self.cleaned_data
        return Sharing(data["audience"], frozenset(data["readers"]), data["readers_may_edit"])


class ReadersForm(SharingForm, EditForm):
    together = [("audience", "readers")]

    def __init__(self, data: QueryDict | None, member: Member, page: Page) -> None:
        readers = list(page.readers.exclude(role=Role.GM).exclude(pk=member.pk).values_list("pk", flat=True))
        stored = {"audience": page.audience, "readers": readers, "readers_may_edit": page.readers_may_edit}
        super().__init__(data, member=member, initial=stored)


class NewPageForm(_WritingForm, SharingForm):
    pass


class PictureForm(_MemberForm):
    picture = FileContent(label=_("Photo, map or drawing"), limit=pictures.MAX_BYTES, accept=pictures.ACCEPT)
    caption = forms.CharField(label=_("Caption (optional)"), max_length=MAX_CAPTION, required=False)
    gm_only = forms.BooleanField(label=_("Only for the GM"), required=False)
    gm_fields = ("gm_only",)


class QuestForm(Form):
    state = forms.ChoiceField(choices=QuestState.choices, required=False, widget=forms.HiddenInput)
    reward = WholeNumber(label=_("Reward, in FP to each"), min_value=0, max_value=MAX_AWARD, required=False)


class TickForm(Form):
    box = forms.RegexField(r"^(?:gm_)?text:[0-9a-f]{12}-[0-9]{1,5}:(?:on|off)\Z", widget=forms.HiddenInput)
