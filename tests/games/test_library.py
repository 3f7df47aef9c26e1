"""Defining, editing, deleting, exporting and importing games."""

import json
import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from experiments.games.forms.game import GameForm
from experiments.games.services import save_game
from experiments.lessons.forms import RoundForm
from experiments.models import Game
from nimclass.plans import PlannedRound
from nimclass.rules import builtin_cards
from nimclass.rules.sentences import short_rules
from tests.explain.random_cards import card, random_cards
from tests.forms import form_with

NIM = {"kind": "take", "amount": "any"}


def filled(*moves, **fields):
    data = {"name": "Mine", "heaps": "3, 4", "last_move": "wins", **fields}
    data |= {"moves-TOTAL_FORMS": len(moves), "moves-INITIAL_FORMS": 0}
    for number, move in enumerate(moves):
        data |= {f"moves-{number}-{name}": value for name, value in move.items()}
    return data


def untouched(form):
    """What a browser sends back for a form that nobody has changed."""
    parts = [form, form.moves.management_form, *form.moves]
    return {f.html_name: f.value() for part in parts for f in part if f.value() is not None}


def upload(client, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    file = SimpleUploadedFile("games.json", data)
    return client.post(reverse("games-import"), {"cards": file}, follow=True)


def test_every_card_survives_the_form():
    for game in [*builtin_cards().values(), *random_cards(200, seed=7)]:
        form = GameForm(untouched(GameForm(like=game)))

        assert form.is_valid(), (game, list(form.problems()))
        assert (form.card.rules, form.card.heaps) == (game.rules, game.heaps)


def test_unused_fields_and_removed_moves_are_ignored():
    stale = {**NIM, "listed": "nonsense", "code": "9", "times": "-1"}
    form = GameForm(filled(stale, {"kind": "octal", "code": "x", "DELETE": "on"}, goal="x"))

    assert form.is_valid()
    assert form.card.rules == builtin_cards()["nim"].rules


def test_numbers_are_read_as_people_type_them():
    form = GameForm(filled({"kind": "take", "amount": "list", "listed": "7; 1 – 3\xa0or 5"}))

    assert form.is_valid()
    assert form.card.to_json()["moves"] == [{"take": [1, 2, 3, 5, 7]}]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (filled(NIM, heaps="three"), "three"),
        (filled(NIM, heaps="5000"), "the limit is 1000"),
        (filled({"kind": "take", "amount": "list", "listed": "1, x"}), "not “x”"),
        (filled({"kind": "take", "amount": "list", "listed": "1-999999"}), "too many numbers"),
        (filled({"kind": "take", "amount": "list"}), "required"),
        (filled({"kind": "take", "amount": "range", "least": 4, "most": 2}), "below the lower"),
        (filled({"kind": "octal", "code": "0.9"}), "digits from 0 to 7"),
        (filled({"kind": "add", "steps": "1"}, ending="total_reaches"), "required"),
        (filled({"kind": "add", "steps": "1"}, NIM, ending="total_reaches", goal=20), "never end"),
        (filled({"kind": "take_relative", "times": 2}), "exactly one heap"),
        (filled({"kind": "split"}, heaps="1"), "no legal move"),
        (filled({**NIM, "DELETE": "on"}), "kinds of move"),
        ({"name": "Mine", "heaps": "3", "last_move": "wins"}, "kinds of move"),
        (filled(NIM, {**NIM, "kind": "take_equal"}, heaps="900 " * 20), "too large"),
    ],
)
def test_a_bad_game_is_refused_with_the_reason_and_nothing_typed_is_lost(
    desk, teacher, data, reason
):
    page = desk.post(reverse("game-new"), data).text

    assert reason in page
    assert 'value="Mine"' in page
    assert f'value="{data["heaps"]}"' in page
    assert not Game.objects.exists()


def test_the_preview_gives_the_sentence_and_the_winner_or_the_problem(desk, teacher):
    five = {"kind": "take", "amount": "range", "least": 1, "most": 5}

    good = desk.post(reverse("game-preview"), filled(five, name="", heaps="12")).text
    bad = desk.post(reverse("game-preview"), filled({**five, "most": "x"})).text

    assert "One heap of 12 stones" in good
    assert "take 1 to 5 stones" in good
    assert "the second player wins" in good
    assert "At most: Enter a whole number" in bad


def test_names_stay_text_and_slugs_never_clash(desk, teacher):
    for name in ["Nim", "Мой ним", "<b>?</b>", "?!"]:
        assert desk.post(reverse("game-new"), filled(NIM, name=name), follow=True).redirect_chain
    again = desk.post(reverse("game-new"), filled(NIM, name="мой НИМ"))

    assert [game.slug for game in Game.objects.all()] == ["nim-2", "мой-ним", "bb", "game"]
    assert "already have a game" in again.text
    assert "&lt;b&gt;?" in desk.get(reverse("games")).text


def test_copy_edit_and_delete(desk, teacher):
    copy = reverse("game-copy", args=["kayles"])
    desk.post(copy, untouched(desk.get(copy).context["form"]))
    game = Game.objects.get()
    assert game.card.rules == builtin_cards()["kayles"].rules

    desk.post(reverse("game-edit", args=[game.slug]), filled(NIM, name="Other"))
    edited = Game.objects.get(slug=game.slug).card
    assert (edited.title, edited.heaps, edited.slug) == ("Other", (3, 4), game.slug)

    desk.post(reverse("game-delete", args=[game.slug]))
    assert not Game.objects.exists()


def test_another_teachers_game_is_out_of_reach(desk, teacher, django_user_model):
    other = django_user_model.objects.create_user("other")
    save_game(other, card([5], {"take": "any"}, name="Secret"))

    assert "Secret" not in desk.get(reverse("games")).text
    assert desk.get(reverse("games-export")).json() == []
    for route in ["game", "game-copy", "game-edit", "game-delete", "game-export"]:
        assert desk.post(reverse(route, args=["secret"])).status_code == 404


def test_an_export_imports_elsewhere_and_only_once(desk, teacher):
    cards = [replace(game, name=f"Игра {game.slug}", names=()) for game in builtin_cards().values()]
    saved = [save_game(teacher, game).card for game in cards[-4:]]
    exported = desk.get(reverse("games-export")).content
    Game.objects.all().delete()

    assert "Games added: 4." in upload(desk, exported).text
    assert "Games added: 0. Already here: 4." in upload(desk, exported).text
    assert [game.card for game in Game.objects.all()] == saved


def test_an_imported_namesake_gets_a_number_and_replaces_nothing(desk, teacher):
    namesake = {"slug": "nim", "name": "Nim", "heaps": [9], "moves": [{"take": [1, 2]}]}

    upload(desk, namesake)
    upload(desk, namesake)
    upload(desk, desk.get(reverse("game-export", args=["nim"])).content)

    assert [(game.slug, str(game)) for game in Game.objects.all()] == [("nim-2", "Nim (2)")]


def test_a_game_whose_name_merely_begins_another_is_imported(desk, teacher):
    upload(desk, {**builtin_cards()["twin-heaps"].to_json(), "name": "Twin"})

    assert str(Game.objects.get()) == "Twin"


def test_a_file_is_imported_whole_or_not_at_all(desk, teacher):
    good = {"name": "Good", "heaps": [9], "moves": [{"take": "any"}]}
    stuck = {"name": "Stuck", "heaps": [1], "moves": [{"take": [2]}]}

    assert "Stuck: There is no legal move" in upload(desk, [good, stuck]).text
    assert upload(desk, b"\xff not a card").context["form"].errors
    assert upload(desk, json.dumps(good).encode() + b" " * 3_000_000).context["form"].errors
    assert not Game.objects.exists()


def test_an_unknown_key_is_shown_before_anything_is_imported(desk):
    page = upload(desk, {"name": "Mine", "heaps": [9], "moves": [{"take": [1]}], "lastmove": 0})
    assert "lastmove" in page.text
    assert not Game.objects.exists()

    desk.post(reverse("games-import"), {"previewed": page.context["previewed"]})
    assert str(Game.objects.get()) == "Mine"


def test_import_takes_as_many_games_as_a_teacher_can_have(desk, monkeypatch):
    monkeypatch.setattr("experiments.games.services.MAX_GAMES", 2)
    pages = [desk.post(reverse("game-new"), filled(NIM, name=name)) for name in "ABC"]
    exported = desk.get(reverse("games-export")).content
    Game.objects.all().delete()

    assert "at most 2 games" in pages[-1].text
    assert "Games added: 2." in upload(desk, exported).text


def test_each_copy_is_offered_a_free_name(desk):
    copy = reverse("game-copy", args=["nim"])
    for _twice in range(2):
        desk.post(copy, untouched(desk.get(copy).context["form"]), follow=True)

    assert [*map(str, Game.objects.all())] == ["Nim (my version)", "Nim (my version) (2)"]


def test_a_shared_link_with_a_null_byte_is_not_found(db, client):
    for page in ("/shared/a%00b/", "/shared/a%00b/practice/"):
        assert client.get(page).status_code == 404


WORDED = {
    "name": "Tale",
    "heaps": [7, 9],
    "moves": [{"add": [1], "says": "Step"}, {"multiply": [2], "says": "Leap"}],
    "goal": 30,
    "says": "Reach thirty.",
}


@pytest.mark.parametrize("route", ["game-copy", "game-edit"])
@pytest.mark.parametrize(
    ("typed", "left_out"),
    [
        ({"name": "Other", "heaps": "0, 5, S"}, []),
        ({"goal": "40"}, ["Reach thirty."]),
        ({"last_move": "loses"}, ["Reach thirty."]),
        ({"moves-1-factors": "3"}, ["Reach thirty.", "Leap"]),
        ({"moves-1-factors": "3", "says": "Triple to thirty."}, ["Leap"]),
        ({"moves-1-factors": "3", "keep_words": "on"}, []),
    ],
)
def test_words_for_other_rules_are_left_out_and_quoted(desk, route, typed, left_out):
    upload(desk, WORDED)
    page = desk.get(reverse(route, args=["tale"]))

    preview = desk.post(reverse("game-preview"), untouched(page.context["form"]) | typed)
    saved = form_with(page, "says").send(typed)

    written = [typed.get("says", "Reach thirty."), "Step", "Leap"]
    for answer in (preview, saved):
        rules = answer.context["card"].rules
        assert [rules.says, *rules.sayings] == ["" if it in left_out else it for it in written]
        assert re.findall("is left out: “(.*?)”", answer.text) == left_out


def test_an_older_tab_does_not_bring_old_words_back(desk):
    upload(desk, WORDED)
    first, second = (form_with(desk.get(reverse("game-edit", args=["tale"])), "says") for _ in "12")
    first.send({"moves-1-factors": "3", "says": "Triple to thirty."})

    form_with(second.send({"moves-1-factors": "4"}), "says").send()

    rules = Game.objects.get().card.rules
    assert (rules.says, rules.sayings, rules.kinds[1].factors) == ("", ("Step", ""), (4,))


def test_versions_of_a_game_differ_in_lists(desk, teacher):
    upload(desk, WORDED)
    earlier = Game.objects.get().card
    form_with(desk.get(reverse("game-edit", args=["tale"])), "says").send({"goal": "40"})

    form = RoundForm(teacher, None, PlannedRound(earlier, (earlier.heaps,)))

    labels = [label for _key, label in form.fields["game"].choices]
    assert labels[:2] == ["Earlier: Tale (7, 9): +1, ×2; Σ ≥ 30", "Tale (7, 9): +1, ×2; Σ ≥ 40"]
    assert "Nim (3, 5, 7)" in labels
    assert "+1, ×2; Σ ≥ 40" in desk.get(reverse("games")).text


def test_the_short_rules_tell_the_built_in_games_apart():
    rules = {game.rules for game in builtin_cards().values() if game.rules.look != "squares"}

    assert len({*map(short_rules, rules)}) == len(rules)
    assert short_rules(builtin_cards()["take-or-divide"].rules) == "−2, −5, ÷3↓; Σ ≤ 19"
    assert short_rules(builtin_cards()["twenty-one"].rules) == "−1…3; misère"
    assert short_rules(builtin_cards()["fibonacci"].rules) == "the limit is the previous take × 2"


def test_copies_of_a_plan_or_a_set_are_numbered_and_name_their_games(desk):
    for route in ("plan-copy", "problem-set-copy") * 2:
        desk.post(reverse(route, args=["binary"]))

    for route in ("plans", "lesson-new", "problem-sets"):
        page = desk.get(reverse(route)).text
        assert (page.count("(copy)<"), page.count("(copy) (2)<")) == (1, 1)
        assert len(re.findall(r'class="small">[^<]+ \(\d+, ', page)) == 2
    assert page.count("take any number of stones") == 2
