from django.urls import path

from table import magic_page, views
from table.actions import creatures, feed, fights, rolls, scenes

app_name = "table"
urlpatterns = [
    path("campaigns/<int:campaign_id>/table/", views.page, name="table"),
    path("campaigns/<int:campaign_id>/table/display/", views.page, {"is_tv": True}, name="display"),
    path("characters/<int:character_id>/magic/", magic_page.page, name="magic"),
    *(
        each.route
        for module in (creatures, rolls, fights, feed, scenes)
        for each in module.actions
        if each.page
    ),
]
