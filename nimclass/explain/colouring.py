"""A blank map for a class to colour from the end: positions and moves, but no answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

from nimclass.caching import RESULTS
from nimclass.explain.graph import Moves, layers_of
from nimclass.explain.layout import Box, Curve, arrow, box_width
from nimclass.explain.notation import written
from nimclass.explain.reach import next_positions, whole_game
from nimclass.rules import Card, Heaps, Position, Rules
from nimclass.rules.position import heaps_after
from nimclass.solver import solver_for
from nimclass.solver.near_the_end import corner, sizes_from_the_end

CELL = 30
STEP = CELL + 3
MARGIN = 10
SHORTEST_STRIP = 14
LONGEST_LINE = 24
LONGEST_STRIP = 80
STRIP_ROW = 20
ARC_ROOM = 62
GRID = (5, 10)  # the least and the most that a grid's largest heap may be
# A graph within these bounds has labels that the back row can read.
MOST_NODES = 18
MOST_ARROWS = 45
GRAPH_WIDTH = 760
GRAPH_HEIGHT = 190
MOST_IN_LAYER = 4
BETWEEN_LAYERS = 34
LARGEST_SMALL_HEAP = 12


@dataclass(frozen=True)
class Spot:
    """A position on the map. `followers` are the places in `BlankMap.spots` of its moves."""

    position: Position
    name: str  # as a sentence calls it
    label: str  # what is written in its box
    box: Box
    followers: tuple[int, ...]


class Arrow(NamedTuple):
    source: int
    path: str


@dataclass(frozen=True)
class BlankMap:
    """Every move from a spot leads to an earlier one. `headings` number a grid's sides."""

    shape: Literal["strip", "grid", "graph"]
    spots: tuple[Spot, ...]
    width: int
    height: int
    arrows: tuple[Arrow, ...] = ()
    headings: tuple[tuple[int, Box], ...] = ()


@RESULTS.remembers
def blank_map(card: Card) -> BlankMap | None:
    """The card's game, or as much of its end as fits a wall. None if that would teach nothing."""
    rules = card.rules
    if rules.is_over(card.start):
        return None
    plain = not (rules.can_split or rules.remembers_take)
    found: BlankMap | None
    if rules.is_number_game:
        found = _of_number_game(card)
    elif plain and len(card.heaps) == 1:
        found = _strip(card.rules, _sizes(card), f"≥{rules.goal}" if rules.goal else "")
    elif plain and len(card.heaps) == 2 and not rules.grows:
        found = _grid(card)
    elif rules.grows:
        found = _graph(card)
    else:
        found = next(filter(None, map(_graph, _smaller_games(card))), None)
    going = [spot.position for spot in found.spots if spot.followers] if found else []
    # Where heaps are multiplied or divided, the first losing one may lie beyond the longest strip.
    is_all_won = len(going) >= LONGEST_STRIP - 1 and all(map(solver_for(rules).wins, going))
    return found if len(going) > 1 and not is_all_won else None


def _of_number_game(card: Card) -> BlankMap | None:
    """A strip or a grid where every move leads towards its corner, and otherwise a graph."""
    rules = card.rules
    if not rules.last_move_decides:  # the wall colours every final position alike
        return None
    if len(card.heaps) == 1 and not rules.has_memory:
        line = sizes_from_the_end(card)
        length = min(max(abs(card.heaps[0] - line.start) + 1, SHORTEST_STRIP), LONGEST_STRIP - 1)
        sizes, end = line[:length], line.start - line.step
        if end >= 0 and all(_moves_towards(rules, (size,), line.step) for size in sizes):
            # The end gets a sign only where a move can leap past it.
            sign = "≥" if line.step < 0 else "≤" * (end > 0)
            if _ends_beyond(rules, sizes, end):
                return _strip(rules, range(end, sizes.stop, line.step), f"{sign}{end}")
    pairs = None if rules.has_memory else corner(card, GRID[1] + 1)
    if pairs and all(_moves_towards(rules, pair, 1) for pair in pairs):
        return _grid(card)
    return _graph(card)


def _moves_towards(rules: Rules, heaps: Heaps, step: int) -> bool:
    """Whether no move from these heaps raises one of them; with a negative `step`, lowers one."""
    afters = rules.next_positions(rules.position(heaps))
    return all((a - b) * step <= 0 for to in afters for a, b in zip(to.heaps, heaps, strict=True))


def _ends_beyond(rules: Rules, sizes: range, end: int) -> bool:
    """Whether the game is over at `end`, and wherever else a move leaves the strip."""
    afters = (after for size in sizes for after in rules.next_positions(rules.position([size])))
    beyond = {after for after in afters if after.heaps[0] not in sizes}
    return all(map(rules.is_over, {rules.position([end]), *beyond}))


def _sizes(card: Card) -> range:
    heap, goal = card.heaps[0], card.rules.goal
    if goal:
        return range(goal, max(heap - 1, goal - LONGEST_STRIP), -1)
    return range(min(max(heap, SHORTEST_STRIP) + 1, LONGEST_STRIP))


def _strip(rules: Rules, sizes: range, end_name: str) -> BlankMap:
    """The first of `sizes` is the end, and stands for all the sizes beyond it too."""
    one_line = len(sizes) <= LONGEST_LINE
    rows, top = (1, ARC_ROOM) if one_line else (ceil(len(sizes) / STRIP_ROW), 0)
    across, down = ceil(len(sizes) / rows), 48
    spots = []
    for size in sizes:
        row, column = divmod(size - min(sizes), across)
        box = Box(MARGIN + column * STEP + CELL // 2, top + row * down + down // 2, CELL, down - 4)
        left = {sum(after.heaps) for after in next_positions(rules, rules.position([size]))}
        followers = sorted({sizes.index(each) if each in sizes else 0 for each in left})
        name = end_name if end_name and size == sizes[0] else str(size)
        spots.append(Spot(rules.position([size]), name, name, box, tuple(followers)))
    arrows = tuple(
        Arrow(place, _arc(spot.box, spots[follower].box).path)
        for place, spot in enumerate(spots if one_line else ())
        for follower in spot.followers
    )
    height = top + rows * down
    return BlankMap("strip", tuple(spots), 2 * MARGIN + across * STEP, height, arrows)


def _arc(source: Box, target: Box) -> Curve:
    top = source.top - 3
    rise = min(2 * ARC_ROOM - 12, 14 + abs(source.x - target.x) // 2)
    return Curve((source.x, top), ((source.x + target.x) / 2, top - rise), (target.x, top))


def _grid(card: Card) -> BlankMap:
    sizes = range(min(max(*card.heaps, GRID[0]), GRID[1]) + 1)

    def box(row: int, column: int) -> Box:
        if card.rules.look == "squares":  # as on the board: the corner is at the bottom left
            row, column = len(sizes) - 2 - column, row
        return Box((column + 1) * STEP + CELL // 2, (row + 1) * STEP + CELL // 2, CELL, CELL)

    spots = tuple(
        Spot(
            card.rules.position([row, column]),
            f"({row}, {column})",
            "",
            box(row, column),
            tuple(sorted({a * len(sizes) + b for a, b in _leaves(card.rules, (row, column))})),
        )
        for row in sizes
        for column in sizes
    )
    headings = tuple((size, each) for size in sizes for each in (box(size, -1), box(-1, size)))
    side = (len(sizes) + 1) * STEP + 2
    return BlankMap("grid", spots, side, side, headings=headings)


def _leaves(rules: Rules, heaps: Heaps) -> Iterator[list[int]]:
    """What each move leaves, with the heaps staying where they lie."""
    if rules.is_number_game:
        yield from (list(after.heaps) for after in rules.next_positions(rules.position(heaps)))
        return
    places = sorted((place for place, heap in enumerate(heaps) if heap), key=heaps.__getitem__)
    for move in rules.moves(Position.of(heaps)):
        yield heaps_after(heaps, tuple(sorted((places[index], parts) for index, parts in move)))


def _smaller_games(card: Card) -> Iterator[Card]:
    """The card, then the same rules with ever smaller heaps, and at last with fewer of them."""
    yield card
    for count in range(min(len(card.heaps), 4), 0, -1):
        heaps = sorted(card.heaps)[-count:]
        for largest in range(min(heaps[-1], LARGEST_SMALL_HEAP), 1, -1):
            scaled = (round(heap * largest / heaps[-1]) for heap in reversed(heaps))
            yield card.starting_from([heap for heap in scaled if heap])


def _graph(card: Card) -> BlankMap | None:
    """The whole game, from its end on the left to its start on the right, if it fits."""
    game = whole_game(card, MOST_NODES)
    if not game or sum(map(len, game.values())) > MOST_ARROWS:
        return None
    # An empty table is one position, whatever take the rules remember.
    same = {position: position if position.heaps else Position(()) for position in game}
    moves = {same[before]: [same[after] for after in game[before]] for before in game}
    labels = {each: written(card, each).replace("(", "").replace(")", "") for each in moves}
    boxes: dict[Position, Box] = {}
    left = MARGIN
    for layer in reversed(layers_of(moves)):
        width = max(CELL, box_width(labels[position] for position in layer) - 8)
        for place, position in enumerate(layer):
            y = round(GRAPH_HEIGHT * (place + 0.5) / len(layer))
            boxes[position] = Box(left + width // 2, y, width)
        left += width + BETWEEN_LAYERS
        if len(layer) > MOST_IN_LAYER or left - BETWEEN_LAYERS > GRAPH_WIDTH:
            return None
    order = list(boxes)
    spots = tuple(
        Spot(
            position,
            written(card, position),
            labels[position],
            box,
            tuple(sorted(map(order.index, moves[position]))),
        )
        for position, box in boxes.items()
    )
    width = left - BETWEEN_LAYERS + MARGIN
    return BlankMap("graph", spots, width, GRAPH_HEIGHT, _leftward_arrows(moves, boxes))


def _leftward_arrows(moves: Moves, boxes: dict[Position, Box]) -> tuple[Arrow, ...]:
    # `arrow` draws downwards, so the picture is turned for it and the curves are turned back.
    turned = {at: Box(box.y, -box.x, box.height, box.width) for at, box in boxes.items()}
    arrows = []
    for place, before in enumerate(boxes):
        for after in moves[before]:
            curve = arrow(turned[before], turned[after], list(turned.values()), GRAPH_HEIGHT)
            arrows.append(Arrow(place, Curve(*((-y, x) for x, y in curve)).path))
    return tuple(arrows)
