"""The six methods of solving a game, with problems that the solver checks."""

from nimclass.learn.methods import Method, methods, problem_cards
from nimclass.learn.problems import Feedback, Problem

__all__ = ["Feedback", "Method", "Problem", "methods", "problem_cards"]
