from django.urls import path

from characters.vitals import rests
from home import covers, views

app_name = "home"
urlpatterns = [
    path("", views.start, name="start"),
    path("campaigns/<int:campaign_id>/", views.party, name="party"),
    path("campaigns/<int:campaign_id>/award/", views.award, name="award"),
    path("campaigns/<int:campaign_id>/rest/", views.pass_time, {"action": rests.rest}, name="rest"),
    path("campaigns/<int:campaign_id>/new-day/", views.pass_time, {"action": rests.new_day}, name="new_day"),
    path("campaigns/<int:campaign_id>/settings/", views.settings, name="settings"),
    path("campaigns/<int:campaign_id>/first-adventure/", views.first_adventure, name="first_adventure"),
    path("campaigns/<int:campaign_id>/cover/", covers.change, name="set_cover"),
    path("campaigns/<int:campaign_id>/cover/remove/", covers.change, {"removes": True}, name="remove_cover"),
    path("campaigns/<int:campaign_id>/cover/<int:cover_id>/", covers.picture, name="cover"),
    path("campaigns/<int:campaign_id>/log/", views.log, name="log"),
    path("campaigns/<int:campaign_id>/log/<int:entry_id>/undo/", views.undo, name="undo"),
    path("campaigns/<int:campaign_id>/more/", views.more, name="more"),
]
