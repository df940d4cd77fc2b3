models:
  - name: int_recaudit__runs
    description: One row per run, which is a cohort, an experiment and a repetition. Run 1 is the unchanged log.
  - name: int_recaudit__cuts
    description: One row per run and user, with where the user's validation, test and unused rows begin.
  - name: int_recaudit__reordered_rows
    description: One row per tied interaction and `reorder_ties` run, with its new position.
  - name: int_recaudit__split_rows
    description: One row per run and interaction, with its part before any row is removed.
  - name: int_recaudit__removed_rows
    description: One row per training row that a removal experiment takes out, in each of its runs.
  - name: int_recaudit__run_rows
    description: >
      One row per run and interaction, as the models see it, with its part, its reading order, and whether popularity
      counts it and lists leave it out.
  - name: int_recaudit__run_items
    description: One row per run and item, with its counted rows and the time of its first row in that run.
  - name: int_recaudit__test_rows
    description: One row per run and test row.
  - name: int_recaudit__cases
    description: One row per run and test case, with its time, its number of targets and the length of its history.
  - name: int_recaudit__targets
    description: >
      One row per run, case and distinct target item, with whether it is a repeat, cold, or tied in time with the
      history.
