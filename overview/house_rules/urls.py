from django.urls import URLPattern

app_name = "house_rules"
urlpatterns: list[URLPattern] = []
