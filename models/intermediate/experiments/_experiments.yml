models:
  - name: int_recaudit__experiment_users
    description: >
      One row per cohort, experiment, model, k and tested user, with the primary metric as a mean over seeds, beside
      that of the same user in the reference run.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [cohort, experiment, model, k, user_key]}}
