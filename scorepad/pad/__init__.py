"""Keeping score tap by tap: what to ask next, and what an answer changes. No database, no web."""
