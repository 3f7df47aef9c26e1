"""Storing what texts from home bring besides games. The caller holds `lock`, in a transaction."""

from collections.abc import Mapping, Sequence

from experiments.classes.services.roster import pupils_called
from experiments.models import Answer, Pupil, Upload
from experiments.models.questions import HOMEWORK
from experiments.paper.selectors.from_home import Sheet, what_is_asked
from experiments.paper.selectors.typed_names import Stranger


def store_answers(upload: Upload, sheets: Sequence[Sheet]) -> int:
    """Returns how many were new. An earlier answer stays."""
    lesson, before, answers = upload.lesson, upload.answers.count(), []
    pupils = pupils_called(lesson.school_class, [sheet.name for sheet in sheets])
    quizzes = {
        what_is_asked(each.problem_set): each for each in lesson.quizzes.filter(step=HOMEWORK)
    }
    for name, asked, document, own in sheets:
        if asked not in quizzes:
            # No step of the lesson asks it, so it is closed from the start.
            fields = {"step": HOMEWORK, "set_json": document, "shown": len(document["problems"])}
            quizzes[asked] = lesson.quizzes.create(**fields)
        for answer in own.values():
            answer.quiz, answer.pupil, answer.upload = quizzes[asked], pupils[name], upload
            answers.append(answer)
    Answer.objects.bulk_create(answers, ignore_conflicts=True)
    return upload.answers.count() - before


def remember_names(strangers: Mapping[str, Stranger]) -> None:
    """So the next text under such a name is offered to the same pupil."""
    for key, (*_typed, chosen) in strangers.items():
        # Read again, since one pupil may have been chosen for several names.
        if chosen and (pupil := Pupil.objects.filter(pk=chosen.pk).first()):
            pupil.former_names = sorted({*pupil.former_names, key})
            pupil.save(update_fields=["former_names"])
