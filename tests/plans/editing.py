"""Pressing the buttons of a plan's Edit page."""

from django.urls import reverse


def removal(desk, plan, number):
    """Opens the page, and gives the function that presses this round's Remove."""
    page = desk.get(reverse("plan-edit", args=[plan.pk]))
    round_id, _round, seen = page.context["rounds"][number - 1]
    form = {"action": "remove", "round": round_id, "seen": seen}
    return lambda: desk.post(reverse("plan-arrange", args=[plan.pk, number]), form, follow=True)


def remove_round(desk, plan, number):
    removal(desk, plan, number)()
