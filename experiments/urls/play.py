from django.urls import path

from experiments.views import joining, playing

urlpatterns = [
    path("join/", joining.enter_code, name="join"),
    path("join/<str:code>/", joining.enter_name, name="join-lesson"),
    path("play/", playing.play, name="play"),
    path("play/screen/", playing.screen, name="play-screen"),
    path("play/message/", playing.message, name="play-message"),
    path("play/share/", joining.share, name="play-share"),
    path("play/alone/", joining.play_alone, name="play-alone"),
    path("play/leave/", joining.leave, name="play-leave"),
]
