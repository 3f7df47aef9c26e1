from django.urls import path

from experiments.accounts import views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("welcome/<slug:token>/", views.welcome, name="welcome"),
    path("guest/<slug:token>/", views.guest, name="guest"),
    path("sign-in/<slug:token>/", views.enter, name="sign-in-link"),
    path("account/link/", views.link, name="account-link"),
    path("account/", views.account, name="account"),
    path("account/invitations/", views.invite, name="invite"),
    path(
        "account/invitations/<int:invitation_id>/withdraw/",
        views.withdraw_invitation,
        name="invitation-withdraw",
    ),
]
