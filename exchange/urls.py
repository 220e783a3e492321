from django.urls import include, path

urlpatterns = [path("", include("exchange.archive.urls"))]
