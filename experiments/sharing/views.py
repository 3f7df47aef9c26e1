from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.accounts import services as accounts
from experiments.accounts.views import invitation_links
from experiments.models import SchoolClass
from experiments.sharing import services
from experiments.sharing.forms import ShareForm
from experiments.web.access import own_class, require_owner, teacher_of
from experiments.web.refusals import refusal_shown


def _shareable(request: HttpRequest, class_id: int) -> SchoolClass:
    school_class = own_class(request, class_id)
    require_owner(request, school_class)
    if school_class.simulated:
        raise Http404
    return school_class


def sharing(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = _shareable(request, class_id)
    if first := accounts.first_invitation():  # the demo's guest must make an account first
        return redirect("welcome", first.token)
    form = ShareForm(request.POST or None)
    if form.is_valid():
        with refusal_shown(form, "assistant"):
            services.share_class(school_class, form.cleaned_data["assistant"])
            messages.success(request, _("The class is shared. It is now on their first page."))
            return redirect("class-sharing", class_id)
    context = {
        "school_class": school_class,
        "shares": school_class.shares.select_related("assistant"),
        "invitations": invitation_links(request, school_class),
        "form": form,
    }
    return render(request, "sharing/sharing.html", context)


@require_POST
def invite(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = _shareable(request, class_id)
    with refusal_shown(request):
        accounts.invite(teacher_of(request), school_class)
    return redirect("class-sharing", class_id)


@require_POST
def take_back(request: HttpRequest, class_id: int, assistant_id: int) -> HttpResponse:
    services.end_share(_shareable(request, class_id), assistant_id)
    messages.success(request, _("That account can no longer open this class."))
    return redirect("class-sharing", class_id)


@require_POST
def leave(request: HttpRequest, class_id: int) -> HttpResponse:
    share = get_object_or_404(own_class(request, class_id).shares, assistant=teacher_of(request))
    services.end_share(share.school_class, share.assistant_id)
    messages.success(request, _("You have left the class."))
    return redirect("home")
