models:
  - name: int_recaudit__head_items
    description: One row per cohort, fold and item in the head of the rows that the fold learns from.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, fold_key, item_key]}}

  - name: int_recaudit__case_slices
    description: One row per case of the main run and dimension that slices cases, with its value.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key, dimension]}}

  - name: int_recaudit__slice_targets
    description: >
      One row per target of the main run and dimension, with its slice and the targets that the case has in it.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [case_key, item_key, dimension]}}

  - name: int_recaudit__slice_users
    description: One row per slice and user, with their cases in it.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [target_kind, user_key]}}

  - name: int_recaudit__slice_hits
    description: One row per slice, model, k and user with a hit, with each metric's mean over the user's cases there.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [target_kind, model, user_key, k]}}

  - name: int_recaudit__slice_losses
    description: One row per model, with the slices in which it is clearly behind the best baseline.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model]}}
