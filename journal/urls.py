from django.urls import URLPattern, URLResolver, include, path

from journal.actions.pictures import remove_picture, show_picture
from journal.views import chronicle, pictures, reading, writing

app_name = "journal"
_IN_PAGE = [
    path("", reading.page, name="page"),
    path("edit/", writing.edit, name="edit"),
    path("preview/", writing.preview, name="preview"),
    path("share/", writing.share, name="share"),
    path("reveal/", writing.reveal, name="reveal"),
    path("delete/", writing.delete, name="delete"),
    path("restore/", writing.restore, name="restore"),
    path("versions/", reading.history, name="history"),
    path("versions/<int:version_id>/", reading.version, name="version"),
    path("versions/<int:version_id>/restore/", writing.restore_version, name="restore_version"),
    path("pictures/new/", pictures.add, name="add_picture"),
    path("pictures/<int:picture_id>/", pictures.picture, name="picture"),
    path("pictures/<int:picture_id>/show/", pictures.change, {"action": show_picture}, name="show_picture"),
    path(
        "pictures/<int:picture_id>/remove/",
        pictures.change,
        {"action": remove_picture},
        name="remove_picture",
    ),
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
