"""Findings → sentences, plotly figures and the report. One module for each question."""
