from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.db import transaction
from django.urls import path
from django.views.i18n import set_language

from accounts import passwords, views

# One transaction, so that open sockets hear of it only once the session is gone.
_sign_out = login_not_required(transaction.atomic(LogoutView.as_view()))

app_name = "accounts"
urlpatterns = [
    path("", views.preferences, name="settings"),
    path("email/", views.email, name="email"),
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-up/", views.SignUp.as_view(), name="sign_up"),
    path("sign-out/", _sign_out, name="sign_out"),
    path("language/", login_not_required(set_language), name="language"),
    path("password/", passwords.Change.as_view(), name="change_password"),
    path("password/forgotten/", passwords.Forgotten.as_view(), name="forgotten_password"),
    path("password/<uidb64>/<token>/", passwords.Set.as_view(), name="set_password"),
]
