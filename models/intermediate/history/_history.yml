models:
  - name: int_recaudit__this_build
    description: >
      One row per fold with cases, model and k of this build, with the facts about the build on each. They join the
      history, in one statement, once the build has finished.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [starts_at, model, k]}}
