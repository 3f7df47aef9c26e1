from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from experiments.accounts import links, services
from experiments.accounts.forms import (
    KNOWN_BROWSER_COOKIE,
    NewTeacherForm,
    PasswordChangeForm,
    SignInForm,
    UsernameForm,
    known_browser_mark,
)
from experiments.models import SchoolClass
from experiments.web.access import is_limited, teacher_of
from experiments.web.addresses import qr_code_of, reachable_origins, takes_passwords
from experiments.web.refusals import refusal_shown
from experiments.web.repeats import SAVED_COOKIE

DAY = timedelta(hours=12)


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        has_teachers = services.teachers().exists()
        return super().get_context_data(has_teachers=has_teachers, **_place(self.request), **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not takes_passwords(request):
            return self.render_to_response(self.get_context_data(form=None), status=403)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if "for_device" in self.request.POST:  # whoever is signed in here stays so
            return _link_page(self.request, form.get_user())
        return _remember_browser(self.request, super().form_valid(form), form.get_user())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = 429
        return response


def _place(request: HttpRequest) -> dict[str, bool]:
    return {"takes_passwords": takes_passwords(request), "is_public": bool(settings.PUBLIC_URL)}


def _sign_in(request: HttpRequest, teacher: User, for_the_day: bool) -> None:
    login(request, teacher)
    if for_the_day:
        request.session.set_expiry(timezone.now() + DAY)


@require_POST
def link(request: HttpRequest) -> HttpResponse:
    # Otherwise a device could give itself one day after another.
    if not takes_passwords(request):
        raise PermissionDenied
    return _link_page(request, teacher_of(request))


def _link_page(request: HttpRequest, teacher: User) -> HttpResponse:
    url = reachable_origins(request)[0] + reverse("sign-in-link", args=[links.new_link(teacher)])
    context = {"teacher": teacher, "url": url, "qr_code": qr_code_of(url)}
    return render(request, "accounts/link.html", context)


@login_not_required
@never_cache
def enter(request: HttpRequest, token: str) -> HttpResponse:
    """Only its button uses the link up, because messengers open a link to preview it."""
    teacher = links.teacher_for(token := token.lower())
    if teacher and request.method != "POST":
        return render(request, "accounts/enter.html", {"teacher": teacher})
    if teacher and links.use_up(token):
        _sign_in(request, teacher, for_the_day=True)
        return redirect("home")
    return render(request, "accounts/link_used.html", status=404)


@login_not_required
def sign_out(request: HttpRequest) -> HttpResponseBase:
    response = LogoutView.as_view()(request)
    if request.method == "POST":
        # Browsers ignore Clear-Site-Data over plain HTTP, so drafts.js does its work.
        response.set_cookie(SAVED_COOKIE, "all", samesite="Lax", secure=request.is_secure())
    return response


def _remember_browser(request: HttpRequest, response: HttpResponse, teacher: User) -> HttpResponse:
    """So that pupils who guess at the password cannot lock the teacher out."""
    response.set_signed_cookie(
        KNOWN_BROWSER_COOKIE,
        known_browser_mark(teacher.username),
        max_age=timedelta(days=365),
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response


@login_not_required
@never_cache
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    invitation = services.open_invitations().filter(token=token).first()
    if not invitation:
        return render(request, "accounts/link_used.html", status=404)
    is_elsewhere = not takes_passwords(request)
    form_class = UsernameForm if is_elsewhere else NewTeacherForm
    form = form_class(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_shown(form):
            # A made-up password is nobody's secret elsewhere, and works only at this machine.
            password = form.cleaned_data.get("password1") or services.readable_secret()
            teacher = services.accept(invitation, form.cleaned_data["username"], password)
            _sign_in(request, teacher, for_the_day=is_elsewhere)
            if is_elsewhere:
                request.session["first_password"] = password
                return redirect("account")
            return _remember_browser(request, redirect("home"), teacher)
    context = {"form": form, "invitation": invitation, **_place(request)}
    return render(request, "accounts/welcome.html", context)


@login_not_required
@require_GET
@never_cache
def guest(request: HttpRequest, token: str) -> HttpResponse:
    if teacher := services.guest_for(token):
        _sign_in(request, teacher, for_the_day=not takes_passwords(request))
    elif not request.user.is_authenticated:
        return render(request, "accounts/link_used.html", status=404)
    destination = request.GET.get("next", "")
    is_ours = destination.startswith("/") and url_has_allowed_host_and_scheme(destination, None)
    return redirect(destination if is_ours else "home")


def account(request: HttpRequest) -> HttpResponse:
    teacher = teacher_of(request)
    if first := services.first_invitation():
        return redirect("welcome", first.token)
    is_sent = request.method == "POST" and takes_passwords(request)
    form = PasswordChangeForm(teacher, request.POST if is_sent else None)
    if form.is_valid():
        services.set_password(teacher, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, teacher)
        messages.success(request, _("Your password is changed."))
        return redirect("account")
    context = {
        "form": form,
        "invitations": invitation_links(request),
        "is_limited": is_limited(teacher),
        "keeps_backups": services.keeps_backups(teacher),
        **_place(request),
    }
    return render(request, "accounts/account.html", context)


def invitation_links(
    request: HttpRequest, school_class: SchoolClass | None = None
) -> list[dict[str, Any]]:
    """For accounts/_invitations.html: the teacher's unused links to this class, or to none."""
    unused = services.open_invitations().filter(invited_by=teacher_of(request))
    return [
        {
            "id": invitation.pk,
            "url": url,
            "qr_code": qr_code_of(url),
            "expires": invitation.created_at + services.INVITATION_LASTS,
        }
        for invitation in unused.filter(school_class=school_class)
        for url in [reachable_origins(request)[0] + reverse("welcome", args=[invitation.token])]
    ]


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    if is_limited(request.user):
        raise PermissionDenied
    with refusal_shown(request):
        services.invite(teacher_of(request))
    return redirect("account")


@require_POST
def withdraw_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    teacher_of(request).invitations.filter(pk=invitation_id).delete()
    class_id = request.POST.get("class", "")
    if class_id.isascii() and class_id.isdigit():
        return redirect("class-sharing", class_id)
    return redirect("account")
