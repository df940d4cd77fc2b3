models:
  - name: int_recaudit__experiment_cases
    description: >
      One row per cohort, experiment, model, k and test case, with the primary metric as a mean over seeds, beside that
      of the same user in the reference run.
