models:
  - name: int_recaudit__decay_weights
    description: >
      One row per number of periods back, with the whole-number weight that `decay_pop` gives such rows at the start
      and at the end of a period.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [periods_back]}}

  - name: int_recaudit__popularity_cases
    description: One row per list to make, with the period of its time, its batch and its seat.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model_key, case_key]}}

  - name: int_recaudit__timed_rows
    description: One row per counted row of the runs that have live baselines.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, user_key, item_key, occurred_us]}}

  - name: int_recaudit__period_counts
    description: One row per run, item and period in which it has a timed row, with their number.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, item_key, period_key]}}

  - name: int_recaudit__period_bounds
    description: >
      One row per run, baseline, asked period and item that could be listed, ranked by the most it can score there.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model_key, period_key, item_key]}}

  - name: int_recaudit__shared_lists
    description: >
      One row per run, case and baseline that counts everyone's rows, with its items in order, the round that proved it,
      and the number of contenders that were left by the bounds.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model_key, case_key]}}

  - name: int_recaudit__shared_entries
    description: The shared lists, one row per rank.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model_key, case_key, rank]}}

  - name: int_recaudit__personal_pop
    description: One row per run, case and rank of `personal_pop`.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key, rank]}}

  - name: int_recaudit__popularity_lists
    description: One row per run, model made in SQL, case and rank.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model, case_key, rank]}}

  - name: int_recaudit__list_mismatches
    description: One row per list entry that the fast way or the definition has, and the other lacks. A test wants none.

  - name: int_recaudit__tick_leaders
    description: >
      One row per tick that has a row and item in its top `popular_top` by `decay_pop`, counted over all rows.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [tick_key, item_key]}}
