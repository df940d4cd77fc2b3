models:
  - name: int_recaudit__models
    description: >
      One row per built-in model: the registry, and whether this build asks for it.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model]}}

  - name: int_recaudit__runs
    description: >
      One row per run, which is a cohort, an experiment and a repetition, with its split. `is_unchanged` marks the run
      that stands for its cohort in the result tables, and `is_main` that of the whole log.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key]}}

  - name: int_recaudit__planned_models
    description: One row per run and built-in model that is scored in it.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, model]}}
