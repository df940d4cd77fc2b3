models:
  - name: int_recaudit__user_days
    description: One row per user and UTC date on which they have a row.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [user_key, utc_day]}}

  - name: int_recaudit__cohort_items
    description: >
      One row per cohort (`all` too) and item, with where in the histories it occurs. Bit n of `stage_bits` is set if it
      occurs in stage n + 1; the chances are those under random order.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [cohort, item_key]}}

  - name: int_recaudit__user_activity
    description: >
      One row per user whose first row is at or after `activity_from`, with their group and share of popular rows.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [user_key]}}
