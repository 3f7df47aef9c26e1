import json
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from experiments.games.services import save_game
from experiments.models import Game, Plan, SavedSet, Step
from experiments.plans.selectors.plans import stored_plan
from nimclass.plans import ready_plans
from nimclass.plans.files import STEPS
from nimclass.resources import FIXTURES_DIR
from nimclass.rules import Card
from tests.questions.asked import TWO

DOCS = (Path(__file__).parents[2] / "docs/developers/files.md").read_text(encoding="utf-8")
EXAMPLE = json.loads(re.search(r'```json\n(\{\s+"nimclass": "plan".*?)```', DOCS, re.DOTALL)[1])
ROUND = EXAMPLE["rounds"][0]


def preview(desk, document):
    file = SimpleUploadedFile("plan.json", json.dumps(document).encode())
    return desk.post(reverse("plan-import"), {"file": file})


def import_plan(desk, document):
    previewed = preview(desk, document).context["previewed"]
    url = desk.post(reverse("plan-import"), {"previewed": previewed}).url
    return Plan.objects.get(pk=url.split("/")[-2])


def export(desk, key):
    return desk.get(reverse("plan-export", args=[key])).json()


@pytest.mark.parametrize("key", ["is-it-chance", "exam-games"])
def test_a_ready_plan_comes_back_as_it_was(desk, key):
    ready = ready_plans()[key]
    imported = stored_plan(import_plan(desk, export(desk, key)))
    assert imported.rounds == ready.rounds


@pytest.mark.parametrize("path", sorted(FIXTURES_DIR.glob("plans/*")), ids=lambda path: path.stem)
def test_a_ready_plans_file_is_imported_as_it_is(desk, path):
    ready = ready_plans()[path.stem]
    imported = stored_plan(import_plan(desk, json.loads(path.read_bytes())))
    assert (imported.title, imported.summary) == (ready.title, ready.summary)
    assert imported.rounds == ready.rounds


def test_a_file_may_have_a_note_on_every_step():
    assert list(STEPS) == Step.values


def test_an_own_note_is_plain_text_in_a_file_and_a_round_may_have_no_stage(desk):
    plan = import_plan(desk, {**EXAMPLE, "rounds": [{**ROUND, "stage": ""}]})
    assert plan.rounds[0]["notes"]["play"]["note"] == {"*": ROUND["notes"]["play"]["note"]}
    (written,) = export(desk, plan.pk)["rounds"]
    assert (written["notes"], written["stage"]) == (ROUND["notes"], "")


def test_the_limit_on_rounds_counts_those_of_named_plans(desk):
    page = preview(desk, {**EXAMPLE, "rounds": ["whole-study"] * 20})
    assert "no longer than 500" in page.context["form"].errors["file"][0]


def test_a_colleague_gets_the_plan_its_game_and_its_questions(desk, colleague):
    sent = export(desk, import_plan(desk, {**EXAMPLE, "exit_questions": TWO}).pk)
    assert preview(colleague, sent).context["preview"].new_games[0].title == "Up to three"
    assert Plan.objects.count() == 1
    plan = import_plan(colleague, sent)
    assert [game.card.heaps for game in plan.teacher.games.all()] == [(12,)]
    assert stored_plan(plan).rounds[0].starts == ((7,), (8,))
    assert stored_plan(plan).exit_set == plan.teacher.sets.get().problem_set
    assert stored_plan(plan).exit_set.title == TWO["title"]


def test_a_clash_of_names_changes_nothing_and_a_repeat_adds_nothing(desk, teacher):
    mine = save_game(teacher, Card.from_json({**ROUND["game"], "moves": [{"take": [1, 4]}]}))
    first = import_plan(desk, {**EXAMPLE, "rounds": []})
    document = {**EXAMPLE, "exit_questions": TWO}
    second = import_plan(desk, document)
    assert import_plan(desk, document) == import_plan(desk, export(desk, second.pk)) == second
    first.refresh_from_db()
    assert (first.title, first.rounds) == ("One, two or three", [])
    assert second.title == "One, two or three (2)"
    kept, added = teacher.games.order_by("id")
    assert (kept.card, added.card.title) == (mine.card, "Up to three (2)")
    assert stored_plan(second).rounds[0].card.slug == added.slug
    assert SavedSet.objects.count() == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"starts": [[0]]}, "Round 2: There is no legal move"),
        ({"starts": [7]}, "Round 2: A starting position needs"),
        ({"kind": "duel"}, "Round 2: “kind” is one of pairs, dice, challenge"),
        ({"games_per_pair": 0}, "“games_per_pair” needs a whole number"),
        ({"vote": "yes"}, "“vote” is true or false"),
        ({"votes": True}, 'The key "votes" is not known'),
        ({"notes": {"play": {"note": 5}}}, "“note” needs a plain text"),
        ({"game": "chess"}, "Round 2: “game” is one of"),
        ({"game": None}, "A game card is a JSON object"),
    ],
)
def test_a_faulty_round_is_named_and_nothing_is_added(desk, change, cause):
    page = preview(desk, {**EXAMPLE, "rounds": [ROUND, {**ROUND, **change}]})
    assert cause in page.context["form"].errors["file"][0]
    assert not Plan.objects.exists()
    assert not Game.objects.exists()
