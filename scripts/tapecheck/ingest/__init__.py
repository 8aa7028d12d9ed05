"""Turns the inbox's deliveries into typed Parquet in the store."""
