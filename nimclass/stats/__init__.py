"""Records → pandas frames → findings."""

from nimclass.stats.analysis import Analysis, analyse
from nimclass.stats.evidence import Finding, Verdict, finding
from nimclass.stats.frames import Kind
from nimclass.stats.judging import PlayedMethod
