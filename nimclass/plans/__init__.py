"""Lesson plans and their files, and the model pupils who play through a plan."""

from nimclass.plans.files import plan_file, read_plan, ready_plans, round_from_json, round_to_json
from nimclass.plans.matches import with_matches
from nimclass.plans.pupils import MODEL_CLASSES, TYPICAL, WITH_HABITS, YOUNG, ModelClass, ModelPupil
from nimclass.plans.rounds import LessonPlan, PlannedRound, RoundKind
from nimclass.plans.simulation import simulate_class, simulate_lesson, simulate_plan
