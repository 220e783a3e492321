from django.urls import path

from table import finding, magic_page, views
from table.actions import creatures, feed, fights, rolls, scenes
from table.tv import pairing, screen

app_name = "table"
urlpatterns = [
    path("campaigns/<int:campaign_id>/table/", views.page, name="table"),
    path("campaigns/<int:campaign_id>/table/display/", views.page, {"is_tv": True}, name="display"),
    path("campaigns/<int:campaign_id>/table/find/", finding.find, name="find"),
    path("campaigns/<int:campaign_id>/tv/", pairing.pair, name="pair_tv"),
    path("campaigns/<int:campaign_id>/tv/<int:tv_id>/disconnect/", pairing.unpair, name="unpair_tv"),
    path("tv/", screen.code, name="tv"),
    path("tv/<int:campaign_id>/", screen.stage, name="tv_stage"),
    path("tv/<int:campaign_id>/portraits/<int:character_id>/", screen.portrait, name="tv_portrait"),
    path("tv/<int:campaign_id>/pictures/<int:picture_id>/", screen.picture, name="tv_picture"),
    path("characters/<int:character_id>/magic/", magic_page.page, name="magic"),
    *(
        each.route
        for module in (creatures, rolls, fights, feed, scenes)
        for each in module.actions
        if each.page
    ),
]
