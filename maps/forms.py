from django import forms
from django.utils.translation import gettext_lazy as _

from common.fields import Form


class UploadForm(Form):
    file = forms.FileField(
        label=_("Drop a map here, or choose a file"), widget=forms.FileInput({"data-at-once": ""})
    )
