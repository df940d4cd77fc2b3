models:
  - name: int_recaudit__fits
    description: One row per run and learned model, with its trials. The lists wait in the store, under `fit_key`.
    config:
      # Spark runs no Python models: there these two take what `make fit` loaded.
      materialized: &fitted "{{ 'recaudit_fitted' if target.type in ('spark', 'databricks') else 'table' }}"
      post_hook: "{{ recaudit.stop_on_problem(this) }}"

  - name: int_recaudit__learned_lists
    description: One row per run, learned model, test case and rank.
    config:
      materialized: *fitted
