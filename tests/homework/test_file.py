import re
from html.parser import HTMLParser

import pytest
from django.utils import translation

from experiments.homework import contents
from experiments.homework.contents import DoesNotFitError
from experiments.homework.page import homework_file
from nimclass.problems import Problem, ProblemSet, ready_sets, variants_of
from nimclass.problems.play_table import PlayTable
from nimclass.rules import Card, builtin_cards
from nimclass.solver import TooLargeError, solver_for
from tests.homework.files import data_of, every_kind_of_game

pytestmark = pytest.mark.django_db


def spelt_out(key):
    return re.sub(r"(\d+)x(\d+)", lambda run: " ".join([run[1]] * int(run[2])), key)


def walk(table, rules, start):
    """Tries every move of the person's, from both seats, and checks each reply."""
    solver, turns = solver_for(rules), table["turns"]
    replies = {spelt_out(key): turn for turn, row in enumerate(turns) for key in row[2].split(";")}
    ends = {spelt_out(key): end for end in ("won", "lost") for key in table[end].split(";")}
    first = rules.position(start["heaps"])
    waiting, seen = [("", first)], set()

    def reach(turn, position):
        if (turn, position) not in seen:
            seen.add((turn, position))
            heaps, wins, _keys, *offers = turns[turn]
            assert (tuple(heaps), wins) == (position.heaps, solver.wins(position))
            assert bool(offers) != rules.is_over(position)
            waiting.extend((turn, left) for left in rules.next_positions(position))

    reach(start["turn"], first)
    while waiting:
        turn, left = waiting.pop()
        key = " ".join(map(str, left.heaps)) or "0"
        key = f"{turn}:{key}:{left.operation}" if table["remembers"] else key
        if rules.is_over(left):
            assert key not in replies
            assert ends[key] == ("won" if rules.last_mover_wins(left) else "lost")
            continue
        allowed = solver.winning_moves(left) or rules.next_positions(left)
        heaps = tuple(turns[replies[key]][0])
        reach(replies[key], next(after for after in allowed if after.heaps == heaps))


@pytest.mark.parametrize("key", ["every kind", "misere", "exam"])
def test_the_table_answers_every_move_and_never_misses_a_win(key):
    problem_set = every_kind_of_game() if key == "every kind" else ready_sets()[key]
    data = data_of(homework_file(problem_set))
    for problem, written in zip(problem_set.problems, data["problems"], strict=True):
        for variant in written["variants"][::5]:
            for start in variant["starts"][::20]:
                walk(data["tables"][written["table"]], problem.card.rules, start)


def test_the_24_learn_problems_fit_with_other_numbers_in_the_longer_language():
    with translation.override("ru"):
        sets = [each for key, each in ready_sets().items() if key != "exam"]
        problems = tuple(problem for each in sets for problem in each.problems)
        file = homework_file(ProblemSet("Все задачи", "", problems))
    data = data_of(file)
    assert len(file) < 700_000
    assert len(data["tables"]) < len(data["problems"]) == 24
    for problem, written in zip(problems, data["problems"], strict=True):
        turns = data["tables"][written["table"]]["turns"]
        winners = {turns[each["starts"][0]["turn"]][1] for each in written["variants"]}
        assert len(written["variants"]) > 1
        assert len(winners) == len({each.winner for each in variants_of(problem)})


def test_each_game_that_is_too_large_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(contents, "POSITIONS_FOR_PROBLEM", 500)
    nim = builtin_cards()["nim"]
    large = [Problem(nim.starting_from([900, 901, 902 + n]), f"Giant {n}") for n in (1, 2)]
    with pytest.raises(DoesNotFitError) as refusal:
        homework_file(ProblemSet("Mixed", "", (large[0], Problem(nim), large[1])))
    one, other = refusal.value.reasons
    assert one.startswith("Problem 1, “Giant 1” (900, 901, 903). Its game has too many")
    assert other.startswith("Problem 3, “Giant 2”")


def test_a_start_that_is_refused_leaves_the_table_as_it_was():
    table = PlayTable(builtin_cards()["nim"].rules)
    table.add([(1, 2, 3)], most=50)
    before = table.to_json()
    with pytest.raises(TooLargeError):
        table.add([(9, 10, 11)], most=50)
    assert table.to_json() == before


def test_a_file_that_is_too_large_to_send_is_refused_with_its_largest_games(monkeypatch):
    problems = [Problem(builtin_cards()[slug], slug) for slug in ("take-five", "nim")]
    monkeypatch.setattr(contents, "MOST_MEGABYTES", 0)
    with pytest.raises(DoesNotFitError, match=r"1 MB.* largest games: Problem 2, “nim”"):
        homework_file(ProblemSet("Too large", "", tuple(problems)))


def test_a_terms_problems_each_with_its_own_game_fit_one_file():
    moves = [{"add": [1]}, {"multiply": [2]}]
    cards = [
        Card.from_json({"heaps": [17, 50], "moves": moves, "goal": n}) for n in range(150, 350, 4)
    ]
    data = data_of(homework_file(ProblemSet("Term", "", tuple(map(Problem, cards)))))
    assert len(data["problems"]) == len(data["tables"]) == 50


def test_a_file_is_written_once_but_anew_for_other_words_or_another_language():
    def written(says):
        card = Card.from_json({"heaps": [5], "moves": [{"take": [1, 2]}], "says": says})
        return homework_file(ProblemSet("Set", "", (Problem(card),)))

    english = written("Old words")
    assert written("Old words") is english
    assert b"New words" in written("New words")
    with translation.override("ru"):
        assert "Решение" in written("Old words").decode()


def test_authors_text_stays_text():
    def written(text):
        problem = Problem(builtin_cards()["nim"], text, text, text, text)
        return homework_file(ProblemSet(text, text, (problem,)))

    def tags(file):
        found, parser = [], HTMLParser()
        parser.handle_starttag = lambda tag, _attributes: found.append(tag)
        parser.feed(file.decode())
        return found

    text = '</script></title><!--<script>"&amp;<img src=x>{{ styles }}'
    assert tags(written(text)) == tags(written("plain"))
    assert data_of(written(text))["problems"][0]["variants"][0]["text"] == text
