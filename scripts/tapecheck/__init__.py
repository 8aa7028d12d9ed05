"""Tapecheck loads, simulates and presents market data. Its rules are the SQL of the dbt project."""
