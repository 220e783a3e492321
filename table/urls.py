from django.urls import path

from maps.urls import TILE
from table import finding, magic_page, previews, views
from table.actions import adventures, beginning, creatures, feed, fights, maps, rolls, scenes
from table.tv import pairing, screen

app_name = "table"
_PIECE = "campaigns/<int:campaign_id>/table/maps/<int:map_id>/pieces/<uuid:creature_id>/"
urlpatterns = [
    path("campaigns/<int:campaign_id>/table/", views.page, name="table"),
    path("campaigns/<int:campaign_id>/table/display/", views.page, {"is_tv": True}, name="display"),
    path("campaigns/<int:campaign_id>/table/find/", finding.find, name="find"),
    path("campaigns/<int:campaign_id>/tv/", pairing.pair, name="pair_tv"),
    path("campaigns/<int:campaign_id>/tv/<int:tv_id>/disconnect/", pairing.unpair, name="unpair_tv"),
    path("table/", views.latest, name="latest"),
    path("tv/", screen.code, name="tv"),
    path("tv/<int:campaign_id>/", screen.stage, name="tv_stage"),
    path("tv/<int:campaign_id>/portraits/<int:character_id>/", screen.portrait, name="tv_portrait"),
    path("tv/<int:campaign_id>/pictures/<int:picture_id>/", screen.picture, name="tv_picture"),
    path(f"tv/<int:campaign_id>/maps/{TILE}", screen.tile, name="tv_tile"),
    path(_PIECE + "way/", previews.preview, {"is_area": False}, name="way"),
    path(_PIECE + "area/", previews.preview, {"is_area": True}, name="area"),
    path("characters/<int:character_id>/magic/", magic_page.page, name="magic"),
    *(
        each.route
        for module in (creatures, rolls, fights, feed, scenes, maps, adventures, beginning)
        for each in module.actions
        if each.page
    ),
]
