from django.utils.translation import gettext_lazy as _

from common import pictures
from common.fields import FileContent, Form, Reason
from rules import character_file


class PortraitForm(Form):
    picture = FileContent(label=_("Photo or drawing"), limit=pictures.MAX_BYTES, accept=pictures.ACCEPT)


class UploadForm(Form):
    file = FileContent(
        label=_("Character file"), limit=character_file.MAX_BYTES, accept=".json,application/json"
    )


class DeclineForm(Form):
    reason = Reason()
