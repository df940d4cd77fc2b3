recaudit:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('RECAUDIT_DB', 'recaudit.duckdb') }}"
      threads: 1
      module_paths: [python_models]
      settings: "{{ fromyaml(env_var('RECAUDIT_DUCKDB', '{}')) | as_native }}"
