models:
  - name: int_recaudit__windows
    description: One row per cohort and window that is tried for `tuned_pop`.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model_key]}}

  - name: int_recaudit__window_cases
    description: One row per window and validation case, with its period, its batch and its seat.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model_key, case_key]}}

  - name: int_recaudit__window_bounds
    description: One row per window, asked period and item that could be listed, ranked by the most it can score there.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model_key, period_key, item_key]}}

  - name: int_recaudit__window_lists
    description: One row per window and validation case, with its items in order.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model_key, case_key]}}

  - name: int_recaudit__window_scores
    description: One row per cohort and window, with its primary metric on the validation cases.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, window_us]}}

  - name: int_recaudit__chosen_windows
    description: One row per run, with `tuned_pop`'s window.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key]}}
