"""Sorting, ties and distances. No metric is defined here."""
