import io
import json
from itertools import groupby

import pytest
from django.urls import reverse

from benchmarks.caches import forget_all
from experiments.classes.services.roster import delete_pupil, merge_pupils, pupils_called
from experiments.games.services import save_game
from experiments.joining.services import join
from experiments.models import Game, SavedSet
from experiments.problems.services import create_set
from nimclass.problems import Problem, ProblemSet, ready_sets, short_answer
from nimclass.problems.files import set_file
from nimclass.records.envelope import FileKind, wrap
from nimclass.rules import Card, builtin_cards
from nimclass.solver import playable
from nimclass.solver.methods import table_cache
from nimclass.solver.methods.table_cache import TABLE_CACHE
from tests.classroom import add_pupil

CARD = Card.from_json({"name": "Odd nuts", "heaps": [20], "moves": [{"take": [1, 4, 7]}]})
MARKUP = "<img src=x> {{ 7|add:7 }} & co"


@pytest.fixture
def saved(teacher):
    problems = tuple(Problem(builtin_cards()["nim"], title) for title in "AB")
    return create_set(teacher, ProblemSet("Homework", "", problems))


def problems_of(saved):
    return SavedSet.objects.get(pk=saved.pk).problem_set.problems


def titles(saved):
    return "".join(problem.title for problem in problems_of(saved))


def tab(desk, saved, number=None):
    """Opens a problem's form, or a new one's, and gives the function that sends it."""
    ids = [saved.set_json["problems"][number - 1]["id"]] if number else []
    page = desk.get(reverse("problem-edit" if number else "problem-new", args=[saved.pk, *ids]))
    url = page.request["PATH_INFO"]
    shown = {**page.context["form"].initial, "seen": page.context["seen"]}
    return lambda **changes: desk.post(url, shown | changes)


def arrange(desk, saved, number):
    problem_id, _problem, seen = desk.get(f"/problems/{saved.pk}/").context["problems"][number - 1]
    url = reverse("problem-arrange", args=[saved.pk, problem_id])
    return lambda action: desk.post(url, {"action": action, "seen": seen}, follow=True)


def upload(desk, document, route="problem-set-import"):
    file = io.BytesIO(json.dumps(document).encode())
    file.name = "set.json"
    field = "cards" if route == "games-import" else "file"
    return desk.post(reverse(route), {field: file}, follow=True)


def test_a_new_set_shows_the_solvers_answer_beside_a_problem(desk):
    desk.post(reverse("problem-set-new"), {"title": "Friday"})
    page = desk.get(tab(desk, SavedSet.objects.get())(start="2 4 5").url)
    assert "The first player wins by leaving (1, 4, 5)." in page.text.replace("\xa0", " ")


@pytest.mark.parametrize("key", ["graph", "exam"])
def test_a_copy_of_a_ready_set_is_unchanged_by_saving_its_problems(desk, key):
    desk.post(reverse("problem-set-copy", args=[key]))
    saved = SavedSet.objects.get()
    for number in (1, 3):
        assert tab(desk, saved, number)().status_code == 302
    assert problems_of(saved) == ready_sets()[key].problems


def test_a_problem_outlives_changes_to_its_game(desk, teacher, saved):
    game = save_game(teacher, CARD)
    tab(desk, saved, 1)(game=game.slug, start="")
    saved.refresh_from_db()
    save_game(teacher, Card.from_json({**CARD.to_json(), "moves": [{"take": [2]}]}), game)
    tab(desk, saved, 1)(title="C")
    game.delete()
    tab(desk, saved, 1)(start="21")
    kept = problems_of(saved)[0]
    assert (kept.title, kept.card.rules, kept.card.heaps) == ("C", CARD.rules, (21,))


@pytest.mark.parametrize(
    ("changes", "field", "says"),
    [
        ({"start": "3 x"}, "start", "one whole number for each heap"),
        ({"start": "0"}, "start", "needs"),
        ({"start": "5000"}, "start", "too large"),
        ({"start": "3, S"}, "start", "S is for the exam"),
        ({"start": "3, 5", "exam": "blunder"}, "start", "write S for one heap"),
        ({"start": "S", "exam": "won-in-two"}, "start", "no value of S fits"),
        ({"story": "{4} nuts"}, "story", "blank {4}, but (3, 5, 7) has no such heap"),
    ],
)
def test_a_bad_problem_is_refused_and_its_words_stay(desk, saved, changes, field, says):
    page = tab(desk, saved)(**changes, solution="Hard-won words")
    assert says in page.context["form"].errors[field][0]
    assert "Hard-won words" in page.text
    assert titles(saved) == "AB"


def test_two_tabs_do_not_overwrite_each_other(desk, saved):
    one, stale, other = tab(desk, saved, 1), tab(desk, saved, 1), tab(desk, saved, 2)
    remove = arrange(desk, saved, 1)
    arrange(desk, saved, 2)("up")
    one(title="C")
    other(title="D")
    refused = stale(title="E")
    assert "so it is not removed" in remove("remove").text
    assert titles(saved) == "DC"
    stale(title="E", seen=refused.context["seen"])
    assert titles(saved) == "DE"
    arrange(desk, saved, 1)("remove")
    assert "was removed after you opened" in other(title="F").text


def test_renaming_keeps_problems_and_asks_before_it_replaces_a_newer_name(desk, saved):
    url = reverse("problem-set-edit", args=[saved.pk])
    seen = desk.get(url).context["seen"]
    tab(desk, saved)(title="C")
    desk.post(url, {"title": "One", "seen": seen})
    assert "Name of the set: One" in desk.post(url, {"title": "Two", "seen": seen}).text
    assert (str(SavedSet.objects.get()), titles(saved)) == ("One", "ABC")


def test_a_new_problems_form_adds_each_content_once(desk, saved):
    send = tab(desk, saved)
    for title in "CCDDC":
        send(title=title)
    assert titles(saved) == "ABCD"


def test_an_emptied_set_takes_a_problem(desk, saved):
    for _problem in "AB":
        arrange(desk, saved, 1)("remove")
    assert titles(saved) == ""
    tab(desk, saved)(title="C")
    assert titles(saved) == "C"


def test_authors_text_stays_text(desk, teacher, school_class):
    problem = Problem(CARD, MARKUP, MARKUP + " {1}", MARKUP, MARKUP, own_numbers=True)
    saved = create_set(teacher, ProblemSet(MARKUP, MARKUP, (problem,)))
    add_pupil(school_class, "<img src=x>")
    for route in ("problem-set", "problem-set-edit", "problem-new", "worksheet", "worksheet-key"):
        page = desk.get(reverse(route, args=[saved.pk]), {"school_class": school_class.pk}).text
        assert "&lt;img src=x&gt; {{ 7|add:7 }} &amp; co" in page
        assert "<img src=x>" not in page


def test_each_pupil_has_a_sheet_and_the_key_answers_it(desk, school_class):
    pupils = [add_pupil(school_class, f"Pupil {letter}") for letter in "ABCDEFGHIJKLM"]
    school_class.pupils.filter(pk=pupils.pop().pk).update(removed=True)
    page, key = (
        desk.get(reverse(route, args=["graph"]), {"school_class": school_class.pk})
        for route in ("worksheet", "worksheet-key")
    )
    sheets = page.context["sheets"]
    assert [sheet.pupil for sheet in sheets] == pupils
    assert len({sheet.problems for sheet in sheets}) == len(pupils)
    for problem in (problem for sheet in sheets for problem in sheet.problems):
        assert problem.text in page.text
        assert f"<b>{problem.start_text}</b>: {short_answer(problem)}<" in key.text.replace(
            "\xa0", " "
        )
    assert "Problem 1 has 10." in page.text
    assert "The losing steps are" not in page.text
    assert "The staircase (16)</h3>" in key.text


def test_a_printed_sheet_outlasts_every_change_to_the_class(desk, school_class, empty_lesson):
    def printed():
        page = desk.get(reverse("worksheet", args=["graph"]), {"school_class": school_class.pk})
        return {sheet.pupil.name: sheet.problems for sheet in page.context["sheets"]}

    pupils = pupils_called(school_class, [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNOP"])
    before = printed()
    delete_pupil(pupils["Pupil A"])
    # The row with the device survives a merge, under the other's name.
    merge_pupils(pupils["Pupil C"], join(empty_lesson, "Pupil B").pupil)
    assert printed() == {name: before[name] for name in pupils if name[-1] not in "AB"}
    add_pupil(school_class, "Newcomer")
    pupils_called(school_class, ["From a file", "From it too"])
    after = printed()
    assert all(after[name] == before[name] for name in after.keys() & before.keys())
    assert len(set(after.values())) == len(after) == 17


def test_numbered_variants_and_nobody_elses_class(desk, colleague, school_class):
    add_pupil(school_class, "Confidential Anna")
    url = reverse("worksheet", args=["binary"])
    assert len(desk.get(url).context["sheets"]) == 4
    (sheet,) = desk.get(url, {"variants": 1}).context["sheets"]
    assert sheet.problems == ready_sets()["binary"].problems
    assert "Confidential" not in colleague.get(url, {"school_class": school_class.pk}).text


def test_a_file_brings_the_set_and_its_game_to_a_colleague_once(desk, teacher, colleague):
    problems = (
        Problem(CARD, "Орехи", "Two\nlines {1}", "Hint", "Solution", own_numbers=True),
        Problem(CARD.starting_from([9])),
        ready_sets()["exam"].problems[1],
    )
    original = ProblemSet('Набор "1"', "About", problems)
    document = desk.get(f"/problems/{create_set(teacher, original).pk}/file/").json()
    assert (document["nimclass"], document["version"]) == ("problem-set", 1)
    for _time in range(2):
        upload(colleague, document)
    assert SavedSet.objects.exclude(teacher=teacher).get().problem_set == original
    assert (Game.objects.get().card.rules, Game.objects.get().card.heaps) == (CARD.rules, (20,))


@pytest.mark.parametrize(
    ("second", "says"),
    [
        (7, "Problem 2: A problem is a JSON object"),
        ({"card": {"heaps": [3]}}, "Problem 2: "),
        ({"card": {"heaps": [1], "moves": [{"take": [2]}]}}, "Problem 2: There is no legal move"),
        ({"card": CARD.to_json(), "story": 5}, "“story” needs a plain text"),
        ({"card": CARD.to_json(), "story": "{2}"}, "has no such heap"),
        ({"card": CARD.to_json(), "own_numbers": "no"}, "true or false"),
        ({"card": CARD.to_json(), "exam": ["19"]}, "“exam” is one of"),
    ],
)
def test_a_faulty_file_adds_nothing(desk, second, says):
    document = set_file(ProblemSet("Set", "", (Problem(CARD),)))
    document["problems"].append(second)
    assert says in upload(desk, document).context["form"].errors["file"][0]
    assert SavedSet.objects.count() == Game.objects.count() == 0


def test_a_file_that_takes_too_long_to_solve_is_refused(desk, monkeypatch):
    monkeypatch.setattr(playable, "MOST_SECONDS", -1)
    card = {"heaps": [131, 137], "moves": [{"take": [3, 11, 17]}, {"take_equal": [2, 5]}]}
    documents = {
        "problem-set-import": wrap(
            FileKind.PROBLEM_SET, {"title": "Slow", "problems": [{"card": card}]}
        ),
        "plan-import": wrap(FileKind.PLAN, {"title": "Slow", "rounds": [{"game": card}]}),
        "games-import": card,
    }
    for route, document in documents.items():
        assert "take too long to solve" in upload(desk, document, route).text
    assert SavedSet.objects.count() == Game.objects.count() == 0


def test_a_misspelt_key_is_named_and_unprintable_signs_are_dropped(desk):
    document = set_file(ProblemSet("S\0et\ud800", "", (Problem(CARD),)))
    document["problems"][0]["soluton"] = "Lost words"
    document["problems"][0]["half a \ud800"] = 1
    assert "soluton" in upload(desk, document).text
    assert str(SavedSet.objects.get()) == "Set"


@pytest.mark.parametrize("exam", ["", "blunder"])
def test_sheets_and_their_key_solve_each_game_once_though_only_one_table_is_kept(
    desk, teacher, monkeypatch, exam
):
    moves = [{"add": [1]}, {"multiply": [2]}]
    games = ({"heaps": [17, 50], "moves": moves, "end": f"total >= {n}"} for n in (201, 202, 203))
    problems = (Problem(Card.from_json(each), own_numbers=True, exam=exam) for each in games)
    saved, solved = create_set(teacher, ProblemSet("Term", "", tuple(problems))), []
    keep = TABLE_CACHE.keep
    monkeypatch.setattr(table_cache, "MOST_TABLES", 1)
    monkeypatch.setattr(
        TABLE_CACHE, "keep", lambda owner, *table: (solved.append(owner), keep(owner, *table))
    )
    forget_all()
    for route in ("worksheet", "worksheet-key", "worksheet"):
        assert desk.get(reverse(route, args=[saved.pk]), {"variants": 35}).status_code == 200
    assert len([*groupby(solved)]) == 3
