from django.urls import path

from search.views import search

app_name = "search"
urlpatterns = [path("campaigns/<int:campaign_id>/search/", search, name="results")]
