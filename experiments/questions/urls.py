from django.urls import path

from experiments.questions.views import answering, teaching

QUESTIONS = "lessons/<int:lesson_id>/questions"

urlpatterns = [
    path("play/questions/", answering.answer, name="answer"),
    path(f"{QUESTIONS}/", teaching.overview, name="lesson-questions"),
    path(f"{QUESTIONS}/worksheet/", teaching.worksheet, name="lesson-worksheet"),
    path(f"{QUESTIONS}/worksheet/key/", teaching.worksheet, {"is_key": True}, name="lesson-key"),
    path(f"{QUESTIONS}/choose/", teaching.choose, name="questions-choose"),
    path(f"{QUESTIONS}/warm-up/", teaching.warm_up, name="questions-warm-up"),
    path(f"{QUESTIONS}/remove/", teaching.remove, name="questions-remove"),
]
