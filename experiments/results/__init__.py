"""The results pages: the class beside theory, the report, exports and comparisons."""
