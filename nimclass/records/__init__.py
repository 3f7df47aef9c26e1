"""Played games and class lists, and the files that hold them."""

from nimclass.records.record import Record, Stage

__all__ = ["Record", "Stage"]
