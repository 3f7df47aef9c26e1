from django.contrib.auth.views import LoginView, LogoutView, PasswordChangeView
from django.urls import path
from django.views.i18n import set_language

urlpatterns = [
    path("sign-in/", LoginView.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", PasswordChangeView.as_view(), name="account"),
    path("language/", set_language, name="set_language"),
]
