"""Class lists: the names in whatever a school's system exports."""

from nimclass.records.rosters.reading import Roster, read_roster
