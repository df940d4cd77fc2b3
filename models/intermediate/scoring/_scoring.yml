models:
  - name: int_recaudit__run_models
    description: One row per run and model that is scored in it, with its kind and its place from simplest to last.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model]}}

  - name: int_recaudit__lists
    description: One row per run, model, case and rank. Every model's lists meet here.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model, case_key, rank]}}

  - name: int_recaudit__hit_scores
    description: >
      One row per run, model, case, kind of target and k that has a hit. `target_kind` is `all`, and with repeats also
      `new` and `repeat`.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model, case_key, target_kind, k]}}

  - name: int_recaudit__user_hits
    description: One row per run, model, k and user with a hit, with each metric's mean over the user's cases.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model, user_key, k]}}

  - name: int_recaudit__user_scores
    description: One row per run, model, k and tested user, with zeros where there is no hit.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model, user_key, k]}}

  - name: int_recaudit__run_scores
    description: One row per run, model and k, with each metric's mean and mean square over users.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model, k]}}

  - name: int_recaudit__best_baselines
    description: One row per run, with the scores of its best popularity baseline at the largest k.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key]}}

  - name: int_recaudit__future_items
    description: >
      One row per model of a cohort or of the usual split, with the share of its listed items that did not exist yet.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model]}}

  - name: int_recaudit__future_rows
    description: One row per cohort whose split lets models learn from the future, with the share of such rows.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key]}}

  - name: int_recaudit__hits
    description: One row per list entry that is a target.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model, case_key, rank]}}

  - name: int_recaudit__list_variety
    description: One row per cohort, model with a list, and k, with how its lists spread over the catalogue.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model, k]}}

  - name: int_recaudit__value_scores
    description: >
      One row per run, model and k, with the share of the targets' value that its lists held. Empty without `value`.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model, k]}}
