from experiments.models.accounts import FailedAttempt, Invitation, LimitedAccount
from experiments.models.attendance import Attendance
from experiments.models.classes import Pupil, SchoolClass, Share
from experiments.models.lessons import Change, Lesson, Reveal, Round, Step
from experiments.models.library import Game, Handout, Plan, SavedSet
from experiments.models.matches import Match, MatchVersion, Move, Upload
from experiments.models.opinions import Conjecture, Prediction
from experiments.models.questions import Answer, Quiz
from experiments.models.receipts import Receipt
