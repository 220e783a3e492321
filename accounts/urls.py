from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, LogoutView
from django.db import transaction
from django.urls import path
from django.views.i18n import set_language

from accounts import passwords, views
from accounts.forms import SignInForm

_sign_in = LoginView.as_view(
    template_name="accounts/sign_in.html", authentication_form=SignInForm, redirect_authenticated_user=True
)
# One transaction, so that open sockets hear of it only once the session is gone.
_sign_out = login_not_required(transaction.atomic(LogoutView.as_view()))

app_name = "accounts"
urlpatterns = [
    path("", views.preferences, name="settings"),
    path("email/", views.email, name="email"),
    path("sign-in/", _sign_in, name="sign_in"),
    path("sign-up/", views.SignUp.as_view(), name="sign_up"),
    path("sign-out/", _sign_out, name="sign_out"),
    path("language/", login_not_required(set_language), name="language"),
    path("password/", passwords.Change.as_view(), name="change_password"),
    path("password/forgotten/", passwords.Forgotten.as_view(), name="forgotten_password"),
    path("password/<uidb64>/<token>/", passwords.Set.as_view(), name="set_password"),
]
