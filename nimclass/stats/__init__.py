"""Records → pandas frames → findings."""

from nimclass.stats.analysis import Analysis, analyse
from nimclass.stats.evidence import Finding, Verdict, finding
from nimclass.stats.judging import Habit, Method
from nimclass.stats.simulation import simulate_class
from nimclass.stats.tables import Kind

__all__ = [
    "Analysis",
    "Finding",
    "Habit",
    "Kind",
    "Method",
    "Verdict",
    "analyse",
    "finding",
    "simulate_class",
]
