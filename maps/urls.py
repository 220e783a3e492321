from django.urls import path

from maps import views

app_name = "maps"
TILE = "<int:map_id>/tiles/<int:level>/<int:column>/<int:row>/"
urlpatterns = [
    path("campaigns/<int:campaign_id>/maps/", views.index, name="index"),
    path("campaigns/<int:campaign_id>/maps/<int:map_id>/delete/", views.delete, name="delete"),
    path("campaigns/<int:campaign_id>/maps/<int:map_id>/restore/", views.restore, name="restore"),
    path(f"campaigns/<int:campaign_id>/maps/{TILE}", views.tile, name="tile"),
]
