"""Forms that change something stored, which someone else may have changed since the page was drawn."""

import json
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from campaign.change import FormToken, locked
from campaign.conflicts import Edit, Settlement, merged, version_of
from campaign.submit import posted
from campaign.submit_text import submit_contested
from common.fields import Form, LongText
from rules.text import Refused, Text

Values = dict[str, list[str]]
"""By field, as a browser would send them."""

_VALUES = TypeAdapter(Values)


class EditForm(Form):
    """Its `initial` is what is stored. Its hidden `version` remembers what the page showed."""

    version = forms.CharField(required=False, widget=forms.HiddenInput)

    together: ClassVar[Sequence[Sequence[str]]] = ()
    """Fields that mean something only as a whole, and so never come from different writers."""
    unmerged: ClassVar[Sequence[str]] = ()

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "version":
            return json.dumps(self.values(), ensure_ascii=False)
        return super().get_initial_for_field(field, field_name)

    @property
    def edited(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "version"}

    def parts(self) -> list[list[str]]:
        """The names of the fields, in the groups that are compared."""
        groups = [[name for name in group if name in self.fields] for group in self.together]
        taken = {*self.unmerged, *(name for group in groups for name in group)}
        return groups + [[each.name] for each in self.visible_fields() if each.name not in taken]

    def values(self) -> Values:
        return {name: _as_sent(self[name]) for part in self.parts() for name in part}

    def described(self, values: Values) -> str:
        return ", ".join(
            _in_words(self[name], sent) for name, sent in values.items() if not self[name].is_hidden
        )


def _as_sent(field: forms.BoundField) -> list[str]:
    if field.widget_type == "checkbox":
        return ["on"] if field.value() else []
    value = field.field.widget.format_value(field.value()) or ""
    sent = value if isinstance(value, list) else [value]
    return sorted(text for each in sent if (text := str(each).replace("\r\n", "\n").strip()))


def _in_words(field: forms.BoundField, sent: list[str]) -> str:
    if field.widget_type == "checkbox":
        return _("Yes") if sent else _("No")
    labels = {str(key): str(label) for key, label in getattr(field.field, "choices", ())}
    return ", ".join(labels.get(each, each) for each in sent or [""])


Edited = TypeVar("Edited", bound=EditForm)


def submit_edit(
    request: HttpRequest,
    campaign_id: int,
    form_of: Callable[[QueryDict | None], Edited],
    write: Callable[[Edited, FormToken], object],
    **options: Any,
) -> HttpResponse:
    """As `submit`, but `write` gets a form with both writers' changes. `form_of` reads what is stored."""
    mine = form_of(posted(request))

    def act(data: dict[str, Any], token: FormToken, settlement: Settlement | None) -> object:
        with locked(campaign_id):
            sent = request.POST.copy()
            for name, values in _joined(form_of(None), mine, settlement).items():
                sent.setlist(name, values)
            form = form_of(sent)
            if not form.is_valid():
                raise Refused(Text.same(" ".join(map(str, next(iter(form.errors.values()))))))
            return write(form, token)

    return submit_contested(request, mine, act, **options)


def _joined(stored: EditForm, mine: EditForm, settlement: Settlement | None) -> Values:
    """Prose is merged line by line, and anything else as a whole. Raises `Conflict`."""
    saved, typed = stored.values(), mine.values()
    try:
        shown = saved | _VALUES.validate_json(mine.cleaned_data["version"])
    except ValidationError:
        shown = saved

    def is_prose(part: list[str]) -> bool:
        return isinstance(stored.fields[part[0]], LongText)

    def as_text(part: list[str], values: Values) -> str:
        chosen = {name: values.get(name, saved[name]) for name in part}
        return "".join(chosen[part[0]]) if is_prose(part) else json.dumps(chosen, ensure_ascii=False)

    def edit(part: list[str]) -> Edit:
        sides = as_text(part, saved), as_text(part, typed)
        label = ", ".join(str(stored[name].label) for name in part if not stored[name].is_hidden)
        if is_prose(part):
            return Edit(*sides, label)
        return Edit(*sides, label, both=None, shown=lambda text: stored.described(json.loads(text)))

    parts = stored.parts()
    begun = version_of(*(as_text(part, shown) for part in parts))
    joined: Values = {}
    for part, text in zip(parts, merged([edit(part) for part in parts], begun, settlement), strict=True):
        joined |= {part[0]: [text]} if is_prose(part) else json.loads(text)
    return joined
