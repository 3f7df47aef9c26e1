from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from experiments.views import accounts, errors

urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/<slug:token>/", accounts.welcome, name="welcome"),
    path("guest/<slug:token>/", accounts.guest, name="guest"),
    path("account/", accounts.account, name="account"),
    path("account/invitations/", accounts.invite, name="invite"),
    path(
        "account/invitations/<int:invitation_id>/withdraw/",
        accounts.withdraw_invitation,
        name="invitation-withdraw",
    ),
    path("language/", set_language, name="set_language"),
    path("healthz", errors.healthz, name="healthz"),
]
