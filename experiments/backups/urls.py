from django.urls import path

from experiments.backups import views

urlpatterns = [
    path("backups/", views.backups, name="backups"),
    path("backups/download/", views.download, name="backup-download"),
    path("backups/restore/<str:name>/", views.restore, name="backup-restore"),
    path("backups/delete/<str:name>/", views.delete, name="backup-delete"),
]
