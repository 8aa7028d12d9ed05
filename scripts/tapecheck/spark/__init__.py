"""`tapecheck build --engine spark`: DuckDB loads, Spark runs the tick models, and DuckDB gates and publishes."""
