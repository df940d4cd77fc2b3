name: recaudit
version: 0.1.0
profile: recaudit
require-dbt-version: ">=1.11.0"

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false

on-run-start: "{{ recaudit.start_build() }}"
on-run-end: "{{ recaudit.finish_build(results) }}"

models:
  recaudit:
    +materialized: "{{ 'recaudit_table' if target.type == 'duckdb' else 'table' }}"
    +schema: recaudit_work
    publishing:
      +materialized: table
      +enabled: "{{ (target.type == 'duckdb') | as_bool }}"
    marts:
      # On its own, results sit in the default schema; in a host project, in one of their own.
      +schema: "{{ (none if target.profile_name == 'recaudit' else 'recaudit') | as_native }}"

seeds:
  recaudit:
    +schema: recaudit_work
