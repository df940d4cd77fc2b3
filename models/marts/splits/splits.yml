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
        description: "`train`, `validation`, `test`, or `unused` for stray rows and those from `recaudit_test_until` on."
      - name: segments
        description: The row's `recaudit_segments` as text, in that order. Null without them.
      - name: value
        description: The row's `recaudit_value`, summed over the lines that were merged into it. Null without it.

  - name: recaudit__test_cases
    description: >
      One row per case that is scored. In a backtest its targets are the `targets` rows of `splits` that follow the
      position `history_rows`; under the other splits, the user's `test` rows.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [case_id]}}
    columns:
      - name: user_id
        description: "{{ doc('recaudit_user_id') }}"
      - name: as_of
        description: The moment, in UTC, for which the list is made.
      - name: targets
        description: The number of distinct items to predict.
      - name: history_rows
        description: The rows of the user that the case has seen.
      - name: case_id
        description: '{{ doc("recaudit_case_id") }}'
      - name: fold
        description: '{{ doc("recaudit_fold") }}'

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
        description: Cases that are scored.
      - name: cold_users
        description: Users with test rows only, and no case.
      - name: targets
        description: Distinct pairs of a case and an item to predict.
      - name: cold_targets
        description: Targets whose item is not in the rows that their fold learns from, so no learned model can list it.
      - name: unreachable_targets
        description: Targets that the user has seen, while seen items are not recommended. They count as misses.
      - name: repeat_target_share
        description: The share of targets that are also in the user's history.
      - name: tied_target_share
        description: >
          The share of targets that share an instant with a row of the history or, unless `recaudit_columns` names a
          sequence, come under a second after its last row.
      - name: split_id
        description: A fingerprint of every row's part, every case's time and the folds' starts. It changes when the split does.
      - name: test_users
        description: Users who are scored.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [cohort]}}

  - name: recaudit__folds
    description: >
      One row per cohort and fold: a stretch of the test period at whose start the models are fitted.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [cohort, fold]}}
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: fold
        description: '{{ doc("recaudit_fold") }}'
      - name: starts_at
        description: When it starts, in UTC. Under the other splits, the first `as_of`.
      - name: ends_at
        description: The first time, in UTC, that is no longer in it.
      - name: training_rows
        description: The rows that its models can learn from.
      - name: test_cases
        description: Its cases that are scored.
      - name: test_users
        description: The users who have them.
      - name: first_instants
        description: Users whose first instant is in its test rows. Such an instant has no history, and is not scored.
      - name: is_finished
        description: False for a window of `recaudit_refit_every` that the log does not yet fill.
