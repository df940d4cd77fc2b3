models:
  - name: recaudit__input_funnel
    description: One row per step from the input to the log that is audited, so that every input row is accounted for.
    columns:
      - name: step_order
        description: The step's place, from 1.
      - name: step
        description: >
          `read`, `bad_rows`, `missing_fields`, `where`, `min_rating`, `user_window`, `repeats` or `minimum_counts`.
      - name: interactions
        description: The rows that remain after the step.
      - name: removed
        description: The rows that the step left out.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [step]}}

  - name: recaudit__run_settings
    description: One row per var, with the value that this build used, and a few rows about the build itself.
    columns:
      - name: var
        description: >
          The var's name; or `version`, `engine`, `built_at`, `data`, `build_finished`, or `given` for the vars that were set.
      - name: value
        description: >
          Its value as text, with lists and mappings in JSON; null if unset. While `build_finished` is `false`,
          some tables may still hold the results of an earlier build.
