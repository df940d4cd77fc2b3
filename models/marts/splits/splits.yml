models:
  - name: recaudit__splits
    description: One row per interaction of the filtered log, with the part of the split that it falls in.
    columns:
      - name: user_id
        description: "{{ doc('recaudit_user_id') }}"
      - name: item_id
        description: "{{ doc('recaudit_item_id') }}"
      - name: occurred_at
        description: The row's time, in UTC.
      - name: user_position
        description: The row's place in its user's history, from 1, by time, sequence and tie order.
      - name: part
        description: "`train`, `validation`, `test`, or `unused` for rows from `recaudit_test_until` on under `global_time`."

  - name: recaudit__test_cases
    description: One row per user who is scored. The user's targets are their `test` rows in `splits`.
    columns:
      - name: user_id
        description: "{{ doc('recaudit_user_id') }}"
      - name: as_of
        description: The moment, in UTC, for which the user's list is made.
      - name: targets
        description: The number of distinct items to predict.
      - name: history_rows
        description: The user's training and validation rows.

  - name: recaudit__split_summary
    description: One row per evaluated cohort, with the size of its split and the traits that bend its scores.
    columns:
      - name: cohort
        description: "{{ doc('recaudit_cohort') }}"
      - name: split
        description: The way the log was split.
      - name: train_rows
        description: Rows that models learn from.
      - name: validation_rows
        description: Rows that models are tuned on. They are part of the history at test time.
      - name: test_rows
        description: Rows held out, whether or not their user is scored.
      - name: unused_rows
        description: Rows after the tested range, which no model reads.
      - name: test_cases
        description: Users who are scored.
      - name: cold_users
        description: Users with test rows but no history, who are not scored.
      - name: targets
        description: Distinct pairs of a scored user and a test item.
      - name: cold_targets
        description: Targets whose item has no training or validation row. They count as misses.
      - name: unreachable_targets
        description: Targets that the user has seen, while seen items are not recommended. They count as misses.
      - name: repeat_target_share
        description: The share of targets that are also in the user's history.
      - name: tied_target_share
        description: The share of targets whose user has a training or validation row at the same instant.
      - name: split_id
        description: A fingerprint of every row's part and every case's time. It changes when the split does.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [cohort]}}
