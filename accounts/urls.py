from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.urls import path
from django.views.i18n import set_language

app_name = "accounts"
urlpatterns = [
    path("", LoginView.as_view(), name="settings"),
    path("sign-in/", LoginView.as_view(), name="sign_in"),
    path("sign-up/", LoginView.as_view(), name="sign_up"),
    path("language/", login_not_required(set_language), name="language"),
]
