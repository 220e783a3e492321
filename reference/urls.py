from django.urls import path

from reference import views

app_name = "reference"
urlpatterns = [
    path("", views.index, name="index"),
    path("rulings/", views.marked, {"kind": "ruling"}, name="rulings"),
    path("options/", views.marked, {"kind": "option"}, name="options"),
    path("term/<str:key>/", views.term, name="term"),
    path("<slug:key>/", views.chapter, name="chapter"),
]
