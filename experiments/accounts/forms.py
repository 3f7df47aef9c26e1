from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import password_validation
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from experiments.accounts.services import find_teacher
from experiments.web import throttle
from nimclass.records.names import MAX_NAME_LENGTH, name_key, tidy_name

KNOWN_BROWSER_COOKIE = "nimclass_known"
PASSWORD_HELP = _("At least 8 characters, and nothing that a pupil would guess.")


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is wrong."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Username")

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        teacher = find_teacher(typed)
        return teacher.username if teacher else typed

    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        username = self.cleaned_data.get("username", "")
        known_as = self.request.get_signed_cookie(KNOWN_BROWSER_COOKIE, None)
        guard = throttle.for_sign_in(
            self.request, name_key(username), known_browser=known_as == known_browser_mark(username)
        )
        try:
            guard.check()
            return super().clean()
        except throttle.ThrottledError as error:
            raise forms.ValidationError(str(error), code="throttled") from error
        except forms.ValidationError:
            guard.failed()
            raise


def known_browser_mark(username: str) -> str:
    return username.encode().hex()


class UsernameForm(forms.Form):
    username = auth_forms.UsernameField(
        label=_("Username"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput(attrs={"autofocus": True}),
    )

    def clean_username(self) -> str:
        if not (username := tidy_name(self.cleaned_data["username"])):
            raise forms.ValidationError(self.fields["username"].error_messages["required"])
        return username


class NewTeacherForm(auth_forms.SetPasswordMixin, UsernameForm):  # type: ignore[type-arg]
    password1, password2 = auth_forms.SetPasswordMixin.create_password_fields(
        _("Password"), _("Password again")
    )
    password1.help_text, password2.help_text = PASSWORD_HELP, ""

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        teacher = User(username=self.cleaned_data.get("username", ""))
        password_validation.validate_password(password, teacher)
        return password

    def clean(self) -> None:
        self.validate_passwords()


class PasswordChangeForm(auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["old_password"].widget.attrs.pop("autofocus")
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""
        self.fields["new_password2"].label = _("New password again")
