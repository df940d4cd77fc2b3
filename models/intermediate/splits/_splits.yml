models:
  - name: int_recaudit__log_cuts
    description: >
      One row per cohort whose whole log is cut at one place, with where its validation, test and unused rows begin.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key]}}

  - name: int_recaudit__cuts
    description: One row per run and user, with where the user's validation, test and unused rows begin.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, user_key]}}

  - name: int_recaudit__reordered_rows
    description: One row per tied interaction and `reorder_ties` run, with its new position.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, user_key, user_position]}}

  - name: int_recaudit__split_rows
    description: One row per run and interaction, with its part before any row is removed.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, user_key, user_position]}}

  - name: int_recaudit__removed_rows
    description: One row per training row that a removal experiment takes out, in each of its runs.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, user_key, user_position]}}

  - name: int_recaudit__run_rows
    description: >
      One row per run and interaction, as the models see it, with its part, its reading order, and whether models may
      learn from it and lists leave it out.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, user_key, user_position]}}

  - name: int_recaudit__run_items
    description: One row per run and item, with the time of its first row in that run.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, item_key]}}

  - name: int_recaudit__folds
    description: >
      One row per run and fold, with its bounds in time. Its models learn from the counted rows before
      `learns_until_us`. Splits other than the backtest have one fold, without bounds.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, fold_key]}}

  - name: int_recaudit__fold_items
    description: One row per run, fold and item that the fold learns from, with its rows and users there.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, fold_key, item_key]}}

  - name: int_recaudit__replayed_cases
    description: One row per case of a backtest. Fold 0 is the validation period.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key]}}

  - name: int_recaudit__held_out_rows
    description: One row per test or validation row of a run under any other split.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, user_key, user_position]}}

  - name: int_recaudit__held_out_cases
    description: One row per case of such a run. Fold 0 holds the validation cases.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key]}}

  - name: int_recaudit__cases
    description: >
      One row per run and test case, with its fold, user, time and number of targets. It has seen its user's rows up to
      the position `history_end`.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key]}}

  - name: int_recaudit__validation_cases
    description: One row per cohort and validation case, in a seeded sample of up to 5,000.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key]}}

  - name: int_recaudit__case_rows
    description: One row per run, test or validation case, and row to predict.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key, item_key, occurred_us]}}

  - name: int_recaudit__targets
    description: >
      One row per run, test case and distinct target item, with whether it is a repeat, cold, or in one basket with the
      history.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key, item_key]}}

  - name: int_recaudit__requests
    description: One row per list to make for a test case, with the most rows that it must leave out as seen.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key]}}
