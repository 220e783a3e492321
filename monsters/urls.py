from django.urls import URLPattern

app_name = "monsters"
urlpatterns: list[URLPattern] = []
