models:
  - name: recaudit__trending_items
    description: >
      One row per popularity baseline and rank, at the end of the log and over all its rows but stray ones.
      Ready to serve.
    columns:
      - name: model
        description: The popularity baseline.
      - name: rank
        description: The item's place, from 1 to the largest k.
      - name: item_id
        description: "{{ doc('recaudit_item_id') }}"
      - name: title
        description: The item's title in the catalogue, if it has one.
      - name: score
        description: The item's count, or its weighted count under `decay_pop`.
      - name: as_of
        description: The time of the last row that was counted, in UTC.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model, rank]}}

  - name: recaudit__popularity_windows
    description: One row per cohort and window that was tried for `tuned_pop`.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [cohort, window_seconds]}}
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: window_seconds
        description: The window's length.
      - name: validation_score
        description: The primary metric at the largest k, on the validation cases. Null if there are none.
      - name: validation_cases
        description: The cases that it was tried on.
      - name: is_chosen
        description: Whether `tuned_pop` uses it. Of equal scores, the longest window is chosen.
