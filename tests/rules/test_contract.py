"""What every kind of rule must do: its moves, its check of a move and its offers all agree."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from nimclass.rules import Card, GameState, IllegalMoveError, Position
from tests.solver.brute_force import BruteForce, RollBruteForce, tidy
from tests.solver.number_brute_force import NUMBER_KINDS, finite_cards
from tests.solver.random_cards import KINDS, random_card, roll_card


def numbers(runs):
    return [number for low, high in runs for number in range(low, high + 1)]


def offered(offer, heaps):
    """Every board that a player can make from an offer."""
    if "cuts" in offer:
        for index, cuts in enumerate(offer["cuts"]):
            for taken, places in cuts.items():
                for left in numbers(places):
                    right = heaps[index] - int(taken) - left
                    yield [*heaps[:index], left, right, *heaps[index + 1 :]]
        return
    change = {"add": int.__add__, "multiply": int.__mul__}.get(offer["kind"], int.__sub__)
    for count in range(offer.get("fewest", 1), offer.get("most", 1) + 1):
        for chosen in combinations(range(len(heaps)), count):
            for amounts in product(*(numbers(offer["amounts"][index]) for index in chosen)):
                if offer["kind"] != "take_equal" or len(set(amounts)) == 1:
                    by = dict(zip(chosen, amounts, strict=True))
                    yield [change(h, by[i]) if i in by else h for i, h in enumerate(heaps)]


@pytest.mark.parametrize("kind", KINDS)
def test_contract(kind):
    rng = Random(kind)
    for _ in range(20):
        data = random_card(kind, rng)
        card, brute = Card.from_json(data), BruteForce(data)
        rules, states = card.rules, brute.reachable()
        assert Card.from_json(card.to_json()) == card
        for state in rng.choices(states, k=4):
            position, options = Position(*state), brute.options(state)
            assert rules.successors(position) == Counter(options), (data, state)
            assert rules.is_over(position) == (not options)

            board = [*position.heaps] if rules.goal else [*position.heaps, 0]
            rng.shuffle(board)
            offers = rules.offers(board, position)
            boards = {tidy(after) for offer in offers for after in offered(offer, board)}
            assert boards == {heaps for heaps, *_memory in options}, (data, state)

            for after in set(options):
                assert rules.follow(position, [0, *after[0][::-1]]) == after
            for heaps, *_memory in [state, *rng.choices(states, k=8)]:
                if heaps not in boards:
                    with pytest.raises(IllegalMoveError):
                        rules.follow(position, heaps)


def test_contract_of_games_with_a_roll():
    rng = Random("roll")
    for game in range(40):
        data = roll_card(rng)
        card, brute = Card.from_json(data), RollBruteForce(data)
        assert Card.from_json(card.to_json()) == card
        state, ply = GameState.start(card.rules, card.heaps), 0
        while not state.winner:
            rolled = state.rolled(str(game), ply, None)
            options = brute.options(state.position.heaps, rolled.roll)
            assert rolled.roll in brute.rolls
            moves = card.rules.next_positions(rolled.position)
            assert Counter(to.heaps for to in moves) == Counter(options), (data, state)
            boards = [after for offer in rolled.offers for after in offered(offer, state.heaps)]
            assert Counter(map(tidy, boards)) == Counter(options)
            for heaps in {*brute.options(state.position.heaps, 21), state.position.heaps}:
                if heaps not in options:
                    with pytest.raises(IllegalMoveError):
                        rolled.play(heaps, "20")
            board = rng.choice(boards)
            assert rolled.play(board).position == state.play(board, str(rolled.roll)).position
            state, ply = rolled.play(board), ply + 1
        assert (state.winner is state.turn, any(state.heaps)) == (brute.misere, False)


@pytest.mark.parametrize("kind", NUMBER_KINDS)
def test_contract_of_number_games(kind):
    rng = Random(kind)
    for data, brute in finite_cards(kind, rng, 15):
        card, expected = Card.from_json(data), brute.start
        assert Card.from_json(card.to_json()) == card
        state = GameState.start(card.rules, card.heaps)
        while options := brute.options(expected):
            boards = Counter(heaps for heaps, *_memory in options)
            assert Counter(to.heaps for to in card.rules.next_positions(state.position)) == boards
            moves = [move for offer in state.offers for move in offer["moves"]]
            moves = [move for move in moves if not move["forbidden"]]
            assert {tuple(move["heaps"]) for move in moves} == set(boards), (data, state)
            for heaps in {state.heaps, state.heaps[::-1], (*options[0][0], 0)} - set(boards):
                with pytest.raises(IllegalMoveError):
                    state.play(heaps)
            # The brute force names operations in its own way, so only a move in no doubt is made.
            plain = [to for to in options if boards[to[0]] == 1]
            if not plain:
                break
            expected = rng.choice(plain)
            move = next(move for move in moves if tuple(move["heaps"]) == expected[0])
            assert (
                state.play(expected[0]).position
                == state.play(move["heaps"], move["operation"]).position
            )
            state = state.play(expected[0])
        else:
            assert (state.winner is state.turn, bool(state.winner)) == (brute.wins(expected), True)
