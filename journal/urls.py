from django.urls import URLPattern, URLResolver, include, path

from journal.actions import pictures as actions
from journal.views import chronicle, pictures, reading, writing

app_name = "journal"


def _for_picture(verb: str, action: object, undone_by: str = "") -> URLPattern:
    options = {"action": action, "undone_by": undone_by}
    return path(f"pictures/<int:picture_id>/{verb}/", pictures.change, options, name=f"{verb}_picture")


_IN_PAGE = [
    path("", reading.page, name="page"),
    path("edit/", writing.edit, name="edit"),
    path("preview/", writing.preview, name="preview"),
    path("share/", writing.share, name="share"),
    path("tick/", writing.tick, name="tick"),
    path("quest/", writing.set_quest, name="set_quest"),
    path("reveal/", writing.reveal, name="reveal"),
    path("delete/", writing.delete, name="delete"),
    path("restore/", writing.restore, name="restore"),
    path("versions/", reading.history, name="history"),
    path("versions/<int:version_id>/", reading.version, name="version"),
    path("versions/<int:version_id>/restore/", writing.restore_version, name="restore_version"),
    path("pictures/new/", pictures.add, name="add_picture"),
    path("pictures/<int:picture_id>/", pictures.picture, name="picture"),
    _for_picture("show", actions.show_picture, undone_by="journal:hide_picture"),
    _for_picture("hide", actions.hide_picture),
    _for_picture("remove", actions.remove_picture, undone_by="journal:restore_picture"),
    _for_picture("restore", actions.restore_picture),
]
_IN_CAMPAIGN: list[URLPattern | URLResolver] = [
    path("", reading.index, name="index"),
    path("new/", writing.new, name="new"),
    path("preview/", writing.preview, name="preview"),
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("deleted/", reading.deleted, name="deleted"),
    path("<int:page_id>/", include(_IN_PAGE)),
]
urlpatterns = [path("campaigns/<int:campaign_id>/journal/", include(_IN_CAMPAIGN))]
