from django.urls import path

from experiments.plans.views import editing, files, planner, plans

urlpatterns = [
    path("plans/", plans.index, name="plans"),
    path("plans/import/", files.import_file, name="plan-import"),
    path("plans/<slug:key>/file/", files.export, name="plan-export"),
    path("plans/<slug:key>/", plans.show, name="plan"),
    path("plans/<slug:key>/copy/", plans.copy, name="plan-copy"),
    path("plans/<int:plan_id>/edit/", editing.edit, name="plan-edit"),
    path("plans/<int:plan_id>/delete/", editing.delete, name="plan-delete"),
    path("plans/<int:plan_id>/rounds/<int:number>/", editing.edit_round, name="plan-round"),
    path(
        "plans/<int:plan_id>/rounds/<int:number>/arrange/",
        editing.arrange_round,
        name="plan-arrange",
    ),
    path("plans/<int:plan_id>/better-starts/", planner.improve_plan, name="plan-improve"),
    path("lessons/<int:lesson_id>/better-starts/", planner.improve_lesson, name="lesson-improve"),
    path("lessons/<int:lesson_id>/save-plan/", plans.save_lesson, name="lesson-save-plan"),
]
