from django.urls import path

from experiments.problems.views import editing, sets, worksheet

PROBLEM = "problems/<int:set_id>/problem/<slug:problem_id>"

urlpatterns = [
    path("problems/", sets.index, name="problem-sets"),
    path("problems/new/", editing.new, name="problem-set-new"),
    path("problems/import/", sets.import_file, name="problem-set-import"),
    path("problems/<slug:set_key>/", sets.show, name="problem-set"),
    path("problems/<slug:set_key>/copy/", sets.copy, name="problem-set-copy"),
    path("problems/<slug:set_key>/file/", sets.export, name="problem-set-export"),
    path("problems/<slug:set_key>/worksheet/", worksheet.of_set, name="worksheet"),
    path(
        "problems/<slug:set_key>/worksheet/key/",
        worksheet.of_set,
        {"is_key": True},
        name="worksheet-key",
    ),
    path("problems/<int:set_id>/edit/", editing.describe, name="problem-set-edit"),
    path("problems/<int:set_id>/delete/", editing.delete, name="problem-set-delete"),
    path("problems/<int:set_id>/problem/", editing.edit_problem, name="problem-new"),
    path(f"{PROBLEM}/", editing.edit_problem, name="problem-edit"),
    path(f"{PROBLEM}/arrange/", editing.arrange_problem, name="problem-arrange"),
]
