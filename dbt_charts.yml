# `recaudit dashboard` and `recaudit report` set RECAUDIT_COPY.
sources:
  published:
    type: duckdb
    path: "{{ env_var('RECAUDIT_COPY', 'recaudit_published.duckdb') }}"

# A cache would show the numbers of an earlier build.
cache: false
