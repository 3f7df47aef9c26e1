"""Why a position is won or lost: worked explanations, the game graph and the map."""

from nimclass.explain.colouring import BlankMap
from nimclass.explain.explanation import ExplainedMethod, Explanation
from nimclass.explain.graph import DrawnGraph, game_graph
from nimclass.explain.maps import LosingMap, losing_map
from nimclass.explain.methods import explanations
from nimclass.explain.verdict import StartVerdict, verdict_of
from nimclass.explain.walkthrough import Walkthrough, walkthrough
