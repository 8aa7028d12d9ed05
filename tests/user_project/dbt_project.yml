name: desk
version: 1.0.0
profile: desk

flags:
  send_anonymous_usage_stats: false

models:
  +materialized: table

data_tests:
  +store_failures: true
