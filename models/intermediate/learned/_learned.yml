models:
  - name: int_recaudit__fit_plan
    description: One row per run that has cases and model that Python fits in it.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model]}}

  - name: int_recaudit__fit_rows
    description: One row per run and row that Python may read. Only a backtest gives it test rows.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, user_key, item_key, occurred_us]}}

  - name: int_recaudit__fit_cases
    description: One row per run and test or validation case, as Python reads it.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key]}}

  - name: int_recaudit__fits
    description: >
      One row per run, fold and learned model. A model's trials go with its first fold. The lists wait in the store,
      under `fit_key`.
    config:
      # Spark runs no Python models: there these two take what `recaudit fit` loaded.
      materialized: &fitted "{{ 'recaudit_fitted' if target.type in ('spark', 'databricks') else 'table' }}"
      post_hook: "{{ recaudit.stop_on_problem(this) }}"
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, fold_key, model]}}

  - name: int_recaudit__learned_lists
    description: One row per run, learned model, test case and rank.
    config:
      materialized: *fitted
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model, case_key, rank]}}
