"""The game graph, laid out for drawing: whole if it is small, else the part near the start."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import islice

from nimclass.explain.backwards import quickest_win
from nimclass.explain.layout import Box, arrow, box_width, sideways_arrow
from nimclass.explain.notation import in_order, written
from nimclass.explain.reach import next_positions, whole_game
from nimclass.i18n import gettext as _
from nimclass.rules import Card, Heaps, Position
from nimclass.solver import solver_for

MOST_POSITIONS = 24
MOST_ARROWS = 70
MOST_NEIGHBOURS = 10
MOST_WINNING_NEIGHBOURS = 4
MARGIN = 22
SPACE_BETWEEN = 60
SPACE_FOR_ARCS = 36

Moves = Mapping[Position, Sequence[Position]]


@dataclass(frozen=True)
class Node:
    position: Position
    heaps: Heaps  # in the order of the label
    label: str
    wins: bool
    reason: str
    box: Box


@dataclass(frozen=True)
class Edge:
    """`source` and `target` are places in `DrawnGraph.nodes`."""

    source: int
    target: int
    wins: bool
    path: str


@dataclass(frozen=True)
class DrawnGraph:
    """The nodes run from the end of the game backwards: each comes after all that it leads to."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    width: int
    height: int
    whole: bool
    has_more_moves: bool = False


def game_graph(card: Card) -> DrawnGraph:
    moves = whole_game(card, MOST_POSITIONS)
    if moves and sum(map(len, moves.values())) <= MOST_ARROWS:
        return _whole_graph(card, moves)
    return _neighbourhood(card)


def _whole_graph(card: Card, moves: Moves) -> DrawnGraph:
    layers = layers_of(moves)
    box = box_width(written(card, position) for position in moves)
    down = 80 if len(layers) <= 8 else 54
    span = (max(map(len, layers)) - 1) * (box + SPACE_BETWEEN)
    width = span + box + SPACE_FOR_ARCS * (2 if span else 4)
    boxes = {
        position: Box(
            x=width // 2 + round(span * (place / (len(layer) - 1) - 0.5) if layer[1:] else 0),
            y=MARGIN + depth * down,
            width=box_width([written(card, position)]),
        )
        for depth, layer in reversed(list(enumerate(layers)))
        for place, position in enumerate(layer)
    }
    nodes = tuple(_node(card, position, place) for position, place in boxes.items())
    index = {position: place for place, position in enumerate(boxes)}
    edges = tuple(
        Edge(
            index[before],
            index[after],
            wins=not nodes[index[after]].wins,
            path=arrow(boxes[before], boxes[after], list(boxes.values()), width).path,
        )
        for before in boxes
        for after in moves[before]
    )
    return DrawnGraph(nodes, edges, width, 2 * MARGIN + (len(layers) - 1) * down, whole=True)


def layers_of(moves: Moves) -> list[list[Position]]:
    """The positions grouped by their longest way from the start, so every arrow points down."""
    depths: dict[Position, int] = {}
    for position in reversed(list(TopologicalSorter(moves).static_order())):
        depth = depths.setdefault(position, 0)
        for after in moves[position]:
            depths[after] = max(depths.get(after, 0), depth + 1)
    return [
        sorted(position for position in moves if depths[position] == depth)
        for depth in range(max(depths.values()) + 1)
    ]


def _neighbourhood(card: Card) -> DrawnGraph:
    """The start, the moves from it (winning ones first), and the answer to each of the others."""
    solver = solver_for(card.rules)
    winning = solver.winning_moves(card.start)
    others = (after for after in next_positions(card.rules, card.start) if solver.wins(after))
    found = [*winning[:MOST_WINNING_NEIGHBOURS], *islice(others, MOST_NEIGHBOURS + 1)]
    shown = found[:MOST_NEIGHBOURS]
    answers = [quickest_win(card, after) for after in shown]
    box = box_width(written(card, each) for each in [card.start, *shown, *answers] if each)
    across, down = box + 48, 42
    height = 2 * MARGIN + (len(shown) - 1) * down

    def place(column: int, y: int) -> Box:
        return Box(box // 2 + 4 + column * across, y, box)

    nodes: list[Node] = []
    links = []
    neighbours = []
    for row, (after, answer) in enumerate(zip(shown, answers, strict=True)):
        if answer:
            links.append((len(nodes) + 1, len(nodes)))
            nodes.append(_node(card, answer, place(2, MARGIN + row * down)))
        neighbours.append(len(nodes))
        nodes.append(_node(card, after, place(1, MARGIN + row * down)))
    links += [(len(nodes), neighbour) for neighbour in neighbours]
    nodes.append(_node(card, card.start, place(0, height // 2)))
    edges = tuple(
        Edge(a, b, not nodes[b].wins, sideways_arrow(nodes[a].box, nodes[b].box).path)
        for a, b in links
    )
    more = len(found) > len(shown) or len(winning) > MOST_WINNING_NEIGHBOURS
    return DrawnGraph(tuple(nodes), edges, 2 * across + box + 8, height, False, more)


def _node(card: Card, position: Position, box: Box) -> Node:
    wins = solver_for(card.rules).wins(position)
    names = {"position": written(card, position)}
    if card.rules.is_over(position) and wins:
        reason = _("%(position)s is winning: the opponent has made the last move, which loses.")
    elif card.rules.is_over(position):
        reason = _("%(position)s is losing: there is no move to make.")
    elif move := quickest_win(card, position):
        reason = _("%(position)s is winning: a move leads to %(losing)s, which is losing.")
        names["losing"] = written(card, move)
    else:
        reason = _("%(position)s is losing: every move leads to a winning position.")
    return Node(position, in_order(card, position), names["position"], wins, reason % names, box)
