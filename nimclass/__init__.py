"""Nim experiments for a classroom. The public API is `nimclass.api`; all else is internal."""

__version__ = "1.3.0"
