from django.urls import path

from experiments.views import plans, rehearsal

urlpatterns = [
    path("plans/", plans.index, name="plans"),
    path("plans/<slug:key>/", plans.show, name="plan"),
    path("plans/<slug:key>/copy/", plans.copy, name="plan-copy"),
    path("plans/<slug:key>/rehearse/", rehearsal.rehearse_plan, name="plan-rehearse"),
    path("plans/<int:plan_id>/edit/", plans.edit, name="plan-edit"),
    path("plans/<int:plan_id>/delete/", plans.delete, name="plan-delete"),
    path("plans/<int:plan_id>/rounds/<int:number>/", plans.edit_round, name="plan-round"),
    path(
        "plans/<int:plan_id>/rounds/<int:number>/arrange/", plans.arrange_round, name="plan-arrange"
    ),
    path("lessons/<int:lesson_id>/save-plan/", plans.save_lesson, name="lesson-save-plan"),
    path("lessons/<int:lesson_id>/rehearse/", rehearsal.rehearse_lesson, name="lesson-rehearse"),
    path("demo/", rehearsal.demo, name="demo"),
]
