"""Who wins a position, how, and how likely that is under random play."""

from nimclass.solver.answers import Chance, Choices
from nimclass.solver.budget import EndlessGameError, TooLargeError
from nimclass.solver.judging import JudgedMove, judge_game
from nimclass.solver.playable import check_playable, solved_in_time
from nimclass.solver.players import DIE, LEVELS, PERFECT, USUAL_LEVEL, WAYS, Habit, Player
from nimclass.solver.solution import Solution, solve
from nimclass.solver.solver import Solver, first_wins, solver_for
from nimclass.solver.table import SolvedStart, solve_table
