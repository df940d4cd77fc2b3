models:
  - name: int_recaudit__age_pop
    description: One row per run, case and rank of `age_pop`.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key, rank]}}

  - name: int_recaudit__sequential_rules
    description: One row per run, case and rank of `sequential_rules`.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [run_key, case_key, rank]}}
