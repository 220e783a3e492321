from django.urls import include, path

urlpatterns = [
    path("", include("exchange.archive.urls")),
    path("", include("exchange.adventure_file.views")),
    path("", include("exchange.notes.views")),
    path("", include("exchange.api.urls")),
]
