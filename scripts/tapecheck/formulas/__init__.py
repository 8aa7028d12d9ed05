"""Runs the SQL that users write: formulas, and rulesets' filters."""
