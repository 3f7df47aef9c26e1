"""Who wins a position, how, and how likely that is under random play."""

from nimclass.solver.answers import Chance, Choices
from nimclass.solver.budget import EndlessGameError, TooLargeError, require_sure_winner
from nimclass.solver.judging import JudgedMove, JudgedRoll, judge_game, judge_roll
from nimclass.solver.lookup import first_wins, roll_solver_for, solver_for, sure_winner
from nimclass.solver.playable import check_playable, solved_in_time
from nimclass.solver.players import DIE, LEVELS, PERFECT, USUAL_LEVEL, WAYS, Habit, Player
from nimclass.solver.solution import RollSolution, Solution, solve
from nimclass.solver.solver import Solver
from nimclass.solver.table import SolvedStart, solve_table
