from django.urls import include, path

from house_rules import actions, views

_ENTRY = "entries/<slug:table>/<slug:key>/"
_VARIANT = "variants/<slug:key>/<slug:variant_key>/"

_routes = [
    path("", views.index, name="index"),
    path("term/<str:key>/", views.term, name="term"),
    path("book/", views.book, name="book"),
    path("new/<slug:table>/", views.add, name="add"),
    path(_ENTRY, views.edit, name="edit"),
    path(f"{_ENTRY}retire/", views.press, {"action": actions.retire_entry}, name="retire"),
    path(f"{_ENTRY}reinstate/", views.press, {"action": actions.reinstate_entry}, name="reinstate"),
    path(f"{_ENTRY}delete/", views.press, {"action": actions.delete_entry}, name="delete"),
    path("variants/<slug:key>/", views.variant, name="add_variant"),
    path(_VARIANT, views.variant, name="edit_variant"),
    path(f"{_VARIANT}remove/", views.remove_variant, name="remove_variant"),
]

app_name = "house_rules"
urlpatterns = [path("campaigns/<int:campaign_id>/house-rules/", include(_routes))]
