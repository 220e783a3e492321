from django.urls import include, path

urlpatterns = [
    path("", include("exchange.archive.urls")),
    path("", include("exchange.api.urls")),
]
