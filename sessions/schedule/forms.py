from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.zones import known_zones
from campaign.edits import EditForm
from common.fields import Form, WholeNumber
from rules.text import Refused
from sessions.models import Reply
from sessions.models.table import MAX_PLACE, MAX_TITLE
from sessions.schedule.actions import Plan, check_clocks

MAX_HOURS = 72
MAX_WEEKS = 26


class Day(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not 2000 <= value.year <= 2999:
            raise forms.ValidationError(_("Check the year."))


class Title(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label=_("Title (optional)"), max_length=MAX_TITLE, required=False)


class PlanForm(Form):
    day = Day(label=_("Date"))
    time = forms.TimeField(
        label=_("Starts at"),
        input_formats=["%H:%M", "%H.%M", "%H"],
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )
    hours = WholeNumber(label=_("Hours"), min_value=1, max_value=MAX_HOURS, initial=4)
    title = Title()
    place = forms.CharField(label=_("Place (optional)"), max_length=MAX_PLACE, required=False)
    # The zone that the page named, in case the device or the account has changed its own since.
    zone = forms.ChoiceField(
        choices=lambda: [(name, name) for name in known_zones()],
        initial=timezone.get_current_timezone_name,
        required=False,
        widget=forms.HiddenInput,
    )

    def __init__(self, *args: Any, like: Plan, **options: Any) -> None:
        start = timezone.localtime(like.start)
        shown = {"day": start.date(), "time": start.time(), "hours": like.hours}
        super().__init__(*args, initial=shown | {"title": like.title, "place": like.place}, **options)

    def clean(self) -> None:
        data = self.cleaned_data
        if not {"day", "time", "zone"} <= data.keys():
            return
        zone = ZoneInfo(data["zone"] or timezone.get_current_timezone_name())
        start = data["start"] = datetime.combine(data["day"], data["time"], zone)
        try:
            check_clocks(start)
        except Refused as refusal:
            self.add_error("time", str(refusal.reason))

    @property
    def plan(self) -> Plan:
        data = self.cleaned_data
        return Plan(data["start"], data["hours"], data["title"], data["place"])


class MoveForm(PlanForm, EditForm):
    together = [("day", "time", "zone")]


class ScheduleForm(PlanForm):
    weeks = WholeNumber(
        label=_("Weeks in a row"), min_value=1, max_value=MAX_WEEKS, initial=1, required=False
    )


class AnswerForm(Form):
    reply = forms.TypedChoiceField(choices=Reply.choices, coerce=Reply, widget=forms.HiddenInput)
    time_seen = forms.DateTimeField(required=False, widget=forms.HiddenInput)


class CancelForm(Form):
    cancelled = forms.BooleanField(required=False, widget=forms.HiddenInput)
