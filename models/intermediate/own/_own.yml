models:
  - name: int_recaudit__list_matches
    description: One row per own list and case that gets it, and one for each list that no case gets.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model, list_id, as_of_us, case_key]}}

  - name: int_recaudit__own_lists
    description: >
      One row per own model, case and distinct item, ranked after cleaning. Rows that are left out (a seen item, a list
      with no case) stay, with no rank, so that they can be counted.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model, case_key, unmatched_id, item_key, unknown_item_id]}}

  - name: int_recaudit__driven_lists
    description: One row per entry that a class in `models` returned. Entries can repeat, so it has no key.
    config:
      materialized: "{{ 'recaudit_fitted' if target.type in ('spark', 'databricks') else 'table' }}"
      post_hook: "{{ recaudit.stop_on_problem(this) }}"

  - name: int_recaudit__given_lists
    description: One row per entry of an own list, from a file or from a class. Entries can repeat, so it has no key.

  - name: int_recaudit__own_models
    description: One row per own model, with where its lists come from, and whether they are known to be for this split.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model]}}

  - name: int_recaudit__own_doubts
    description: One row per own model, with the shares of cases that it left out and of items that it listed too early.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model]}}
