name: recaudit
version: 0.1.0
profile: recaudit
require-dbt-version: [">=1.11.0", "<1.13.0"]

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false

on-run-start: "{{ recaudit.start_build() }}"
on-run-end: "{{ recaudit.finish_build(results) }}"

models:
  recaudit:
    +materialized: "{{ 'recaudit_table' if target.type == 'duckdb' else 'table' }}"
    +schema: recaudit_work
    # By folder, since one switch for the project would also turn off the hook that explains it.
    staging:
      +enabled: &supported "{{ (target.type in ('duckdb', 'spark', 'databricks')) | as_bool }}"
    intermediate:
      +enabled: *supported
    other_adapters:
      +enabled: "{{ (target.type not in ('duckdb', 'spark', 'databricks')) | as_bool }}"
      +materialized: ephemeral
    publishing:
      +materialized: table
      +enabled: "{{ (target.type == 'duckdb') | as_bool }}"
    marts:
      +enabled: *supported
      # On its own, results sit in the default schema; in a host project, in one of their own.
      +schema: "{{ (none if target.profile_name == 'recaudit' else 'recaudit') | as_native }}"

seeds:
  recaudit:
    +enabled: *supported
    +schema: recaudit_work

data_tests:
  recaudit:
    +enabled: *supported
