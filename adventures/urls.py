from django.urls import URLPattern, URLResolver, include, path

from adventures.underworld import views as underworld
from adventures.views import document, places, reading

app_name = "adventures"

_ONE, _PLACE, _HOARD = "<int:adventure_id>/", "places/<int:place_id>/", "hoards/<int:hoard_id>/"
_ROUTES: list[URLPattern | URLResolver] = [
    path("", document.index, name="index"),
    path("new/", document.create, name="create"),
    path("first/", document.add_first, name="add_first"),
    path("underworld/", underworld.generate, name="generate"),
    path("<int:above_id>/below/", underworld.generate, name="generate_below"),
    path(_PLACE + "again/", underworld.roll_again, name="roll_again"),
    path("tables/", reading.tables, name="tables"),
    path("maps/<int:map_id>/picture/", reading.map_picture, name="map_picture"),
    path(_ONE, document.adventure, name="adventure"),
    path(_ONE + "delete/", document.set_deleted, {"deleted": True}, name="delete"),
    path(_ONE + "restore/", document.set_deleted, {"deleted": False}, name="restore"),
    path(_ONE + "forecast/", reading.forecast, name="forecast"),
    path(_ONE + "booklet/", reading.booklet, name="booklet"),
    path(_ONE + "pages/<int:page_id>/", document.write, name="write"),
    path(_ONE + "pages/<int:page_id>/pictures/", document.drop_picture, name="drop_picture"),
    path(_ONE + "places/new/", places.add_place, name="add_place"),
    path(_PLACE, places.change_place, name="change_place"),
    path(_PLACE + "delete/", places.set_place_deleted, {"deleted": True}, name="delete_place"),
    path(_PLACE + "restore/", places.set_place_deleted, {"deleted": False}, name="restore_place"),
    path(_PLACE + "encounters/new/", places.add_encounter, name="add_encounter"),
    path(_PLACE + "handouts/new/", places.add_handout, name="add_handout"),
    path(_PLACE + "traps/new/", places.put_trap, name="add_trap"),
    path(_PLACE + "hoards/new/", places.put_hoard, name="add_hoard"),
    path("traps/<int:trap_id>/", places.put_trap, name="change_trap"),
    path("hoards/new/", places.put_hoard, name="add_loose_hoard"),
    path(_HOARD, places.put_hoard, name="change_hoard"),
    path(_HOARD + "remove/", places.set_hoard_removed, {"removed": True}, name="remove_hoard"),
    path(_HOARD + "restore/", places.set_hoard_removed, {"removed": False}, name="restore_hoard"),
    *(
        path(
            f"{_PLACE}{sort}s/<int:held_id>/{verb.replace('_', '-')}/",
            places.set_held,
            {"sort": sort, "is_held": verb == "put_back"},
            name=f"{verb}_{sort}",
        )
        for sort in ("encounter", "trap", "handout")
        for verb in ("take_out", "put_back")
    ),
]
urlpatterns = [path("campaigns/<int:campaign_id>/adventures/", include(_ROUTES))]
