import asyncio
import io
import zipfile

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from experiments.accounts import services as accounts
from experiments.backups import selectors, services
from experiments.classes.services.classes import class_called
from experiments.models import Plan, Receipt, SchoolClass, Share
from experiments.plans.selectors.plans import plan_of
from experiments.plans.services import create_plan
from experiments.problems.services import create_set
from experiments.sharing.services import end_share, share_class
from nimclass.asgi import application
from nimclass.host import archive
from nimclass.host.guards import MAX_REQUEST_BYTES
from nimclass.problems import ProblemSet
from tests.classroom import join_all, open_lesson, pupil_client, signed_in
from tests.play.sockets import open_line
from tests.questions.asked import TWO, ask, marks, reply
from tests.visits import visit

PASSWORD = "another long password"


def download(desk):
    return desk.get(reverse("backup-download")).content


def upload(desk, data):
    file = io.BytesIO(data)
    file.name = "mine.zip"
    return desk.post(reverse("backups"), {"file": file})


def restore(desk, data):
    return desk.post(upload(desk, data).url, follow=True)


def class_names():
    return sorted(SchoolClass.objects.values_list("name", flat=True))


def test_a_restore_says_what_it_undoes_and_can_itself_be_undone(desk, teacher, folder):
    class_called(teacher, "Old")
    backup = download(desk)
    SchoolClass.objects.all().delete()
    join_all(open_lesson(teacher, class_name="New"), "Anna", "Boris")

    url = upload(desk, backup).url
    page = desk.get(url)
    changes = [(each.label, each.lost, each.returning) for each in page.context["preview"].changes]
    assert changes[:3] == [("Classes", 1, 1), ("Pupils", 2, 0), ("Lessons", 1, 0)]
    assert "Pupils connected right now: 2" in page.text
    assert class_names() == ["New"]

    assert "The backup is restored" in desk.post(url, follow=True).text
    assert class_names() == ["Old"]
    [before] = [each for each in folder.backups() if each.occasion == "before-restore"]
    desk.post(reverse("backup-restore", args=[before.path.name]))
    assert class_names() == ["New"]


def test_the_same_form_again_does_not_restore_again(desk, teacher):
    url = upload(desk, download(desk)).url
    form = {"csrfmiddlewaretoken": str(desk.get(url).context["csrf_token"])}
    desk.post(url, form)
    class_called(teacher, "Later")
    assert desk.post(url, form).url == reverse("home")
    assert class_names() == ["Later"]


def test_a_restore_gives_back_no_access_that_has_ended(desk, teacher):
    used, withdrawn, unused = (accounts.invite(teacher) for _each in range(3))
    elsewhere = signed_in(teacher)
    stolen = Client()
    stolen.cookies.load(elsewhere.cookies.output(attrs=[], header="", sep=";"))
    backup = download(desk)
    accounts.accept(used, "colleague", PASSWORD)
    withdrawn.delete()
    elsewhere.post(reverse("sign-out"))

    assert "will be gone: colleague" in desk.get(upload(desk, backup).url).text
    restore(desk, backup)

    assert list(accounts.open_invitations()) == [unused]
    assert stolen.get(reverse("account")).status_code == 302
    assert desk.get(reverse("account")).status_code == 200


def test_a_share_comes_back_on_a_new_computer_but_not_once_taken_back(desk, school_class):
    kept, ended = (User.objects.create(username=name, password="set") for name in ("a", "b"))
    for each in (kept, ended):
        share_class(school_class, each.username)
    backup = download(desk)
    end_share(school_class, ended.pk)
    restore(desk, backup)
    assert Share.objects.get().assistant == kept
    User.objects.filter(pk__in=[kept.pk, ended.pk]).delete()
    restore(desk, backup)
    assert Share.objects.count() == 2


def test_a_deleted_class_comes_back_with_its_shares(desk, school_class, folder):
    share_class(school_class, User.objects.create(username="helper", password="set").username)
    desk.post(reverse("class-delete", args=[school_class.pk]))
    desk.post(reverse("backup-restore", args=[folder.backups()[0].path.name]))
    assert Share.objects.get().school_class.name == "7B"


@pytest.mark.parametrize("in_backup", [(), ("class",), ("account",), ("class", "account")])
def test_an_undone_restore_has_its_shares(desk, teacher, folder, in_backup):
    make = {
        "class": lambda: class_called(teacher, "7B"),
        "account": lambda: User.objects.get_or_create(username="helper", password="set"),
    }
    for each in in_backup:
        make[each]()
    backup = download(desk)
    make["account"]()
    share_class(make["class"](), "helper")
    restore(desk, backup)
    desk.post(reverse("backup-restore", args=[folder.backups()[0].path.name]))
    assert Share.objects.get().assistant.username == "helper"


def test_the_preview_counts_whatever_is_new_or_changed(desk, teacher, lesson):
    ask(lesson)
    anna, boris = map(pupil_client, join_all(lesson, "Anna", "Boris"))
    reply(anna, "first", "1 2 3")
    plan = create_plan(teacher, plan_of(lesson))
    url = upload(desk, download(desk)).url

    def changes():
        found = desk.get(url).context["preview"].changes
        return {each.label: (each.lost, each.returning) for each in found}

    assert changes() == {}
    reply(boris, "first", "1 2 3")
    Plan.objects.filter(pk=plan.pk).update(title="Better")
    create_set(teacher, ProblemSet("Mine", "", ()))
    assert changes() == {
        "Marks and answers": (1, 0),
        "Lesson plans": (1, 1),
        "Problem sets": (1, 0),
    }


def test_the_preview_leaves_out_only_access_and_parts_of_what_it_counts():
    others = set(apps.get_app_config("experiments").get_models()) - set(selectors.COUNTED)
    assert {model.__name__ for model in others} == {
        *("Invitation", "LimitedAccount", "Share", "FailedAttempt", "Receipt"),
        *("Attendance", "Move", "MatchVersion", "Upload", "Change"),
    }


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return file.getvalue()


def unzipped(backup):
    return zipfile.ZipFile(io.BytesIO(backup)).read(archive.MEMBER)


@pytest.mark.parametrize(
    "repack",
    [
        unzipped,
        lambda backup: zipped({"nimclass-2.sqlite3": unzipped(backup)}),
        lambda backup: zipped(
            {
                "__MACOSX/копия/._nimclass.sqlite3": "Finder's notes",
                "копия/": "",
                "копия/.DS_Store": "",
                "копия/nimclass.sqlite3": unzipped(backup),
            }
        ),
        lambda backup: zipped({"again.ZIP": zipped({"nimclass.zip": backup})}),
    ],
)
def test_a_backup_restores_however_it_was_repacked(desk, school_class, repack):
    backup = repack(download(desk))
    school_class.delete()
    url = upload(desk, backup).url
    assert "Everything goes back" in desk.get(url).text
    desk.post(url)
    assert class_names() == ["7B"]


def test_of_several_backups_in_one_file_none_is_guessed(desk):
    both = zipped(dict.fromkeys(["monday.zip", "tuesday.zip"], download(desk)))
    assert "holds several backups" in upload(desk, both).text


def test_only_the_keeper_can_send_a_large_backup(desk, colleague, client, folder):
    padded = zipped({"nimclass.zip": download(desk), "video": bytes(MAX_REQUEST_BYTES)})
    token = "t" * 32
    form = {"csrfmiddlewaretoken": token, "file": SimpleUploadedFile("mine.zip", padded)}
    body = encode_multipart(BOUNDARY, form)

    def send(browser):
        browser.cookies[settings.CSRF_COOKIE_NAME] = token
        return visit(
            application,
            reverse("backups"),
            "POST",
            [{"type": "http.request", "body": body}],
            cookie=browser.cookies.output(attrs=[], header="", sep=";").strip(),
            content_type=MULTIPART_CONTENT,
            content_length=str(len(body)),
        )

    # Without a body they have no CSRF token either.
    assert all(b"out of date" in send(each).body for each in (client, colleague))
    assert folder.backups() == []
    assert send(desk).status == 302
    assert folder.backups()[0].path.read_bytes() == padded


def test_a_backup_can_be_deleted_once(desk, colleague, folder):
    upload(desk, download(desk))
    url = reverse("backup-delete", args=[folder.backups()[0].path.name])
    assert colleague.post(url).status_code == 403
    assert url in desk.get(reverse("backups")).text
    assert "The backup is deleted" in desk.post(url, follow=True).text
    assert list(folder.backups_folder.iterdir()) == []
    assert "no longer on this computer" in desk.post(url, follow=True).text


def test_a_backup_signs_nobody_in_but_keeps_a_lessons_phones(desk, lesson):
    phone = pupil_client(*join_all(lesson, "Anna"))
    Receipt.objects.create(form="form", browser="browser", cookies=["a secret cookie"])
    backup = download(desk)
    database = zipfile.ZipFile(io.BytesIO(backup)).read(archive.MEMBER)
    assert desk.session.session_key.encode() not in database
    assert b"a secret cookie" not in database
    restore(desk, backup)
    assert [desk.get(reverse("account")).status_code, phone.get("/play/").status_code] == [200] * 2


def test_a_guests_used_link_stays_used(client, folder, tmp_path):
    token = accounts.guest_token(accounts.first_teacher_or_guest())
    archive.save(tmp_path / "demo.zip")
    assert client.get(reverse("guest", args=[token])).status_code == 302
    with archive.opened(tmp_path / "demo.zip") as backup:
        services.restore(backup, folder)
    assert accounts.guest_for(token) is None


def test_todays_password_stays(desk, teacher):
    backup = download(desk)
    accounts.set_password(teacher, PASSWORD)
    restore(signed_in(teacher), backup)
    assert User.objects.get().check_password(PASSWORD)


def test_on_a_new_computer_the_teacher_is_warned_and_signs_in_as_before(desk, teacher):
    backup, pk = download(desk), teacher.pk
    teacher.delete()
    desk = signed_in(User.objects.create_user("newcomer", password=PASSWORD, pk=pk))
    assert "Yours is among them" in desk.get(upload(desk, backup).url).text
    assert not restore(desk, backup).context["user"].is_authenticated
    assert desk.login(username="teacher", password="three heaps of stones")


def test_phones_start_afresh(desk, lesson, folder):
    upload(desk, download(desk))
    phone = pupil_client(*join_all(lesson, "Anna"))

    async def listen():
        async with open_line(phone) as line:
            await line.ask({"type": "ping"})
            await asyncio.to_thread(services.restore_while_serving, folder.backups()[0].path)
            await line.hear("gone")
            return await line.communicator.receive_output(30)

    assert asyncio.run(listen())["type"] == "websocket.close"


def test_a_file_that_is_no_backup_is_named_and_not_kept(desk, folder):
    assert "mine.zip is damaged" in upload(desk, download(desk)[:2000]).text
    assert folder.backups() == []


def test_a_backup_with_no_account_would_lock_everyone_out(desk):
    password = User.objects.get().password
    User.objects.update(password="!")
    backup = services.new_backup()
    User.objects.update(password=password)
    assert "nobody could sign in" in upload(desk, backup).text


def test_only_the_first_teacher_may_restore(desk, colleague):
    url = upload(desk, download(desk)).url
    assert [colleague.get(url).status_code, colleague.post(url).status_code] == [403, 403]
    assert reverse("backups") in desk.get(reverse("account")).text
    assert reverse("backups") not in colleague.get(reverse("account")).text


def test_a_backup_holds_a_lessons_questions_and_answers(desk, lesson):
    quiz, (anna,) = ask(lesson), join_all(lesson, "Anna")
    reply(pupil_client(anna), "first", "1 2 3")
    backup = download(desk)
    lesson.quizzes.all().delete()
    restore(desk, backup)
    assert lesson.quizzes.get().set_json == TWO
    assert marks(quiz, anna.pupil) == {1: True}
