models:
  - name: int_recaudit__heaviest_user
    description: >
      One row, for the user with the most rows, if the log has a thousand users and that one has over 5% of it.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: []}}

  - name: int_recaudit__verdict_advice
    description: One row, with what to do about baskets and about the heaviest user, as sentences.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: []}}

  - name: int_recaudit__findings_models
    description: One row per learned or own model with its verdict, and one per warning about its lists.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [finding, model]}}

  - name: int_recaudit__findings_split
    description: One row per warning about the backtest, and per learned model that is set beside the usual split.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [finding, model]}}

  - name: int_recaudit__findings_popularity
    description: One row per claim about popularity and who follows it.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [finding]}}

  - name: int_recaudit__findings_log
    description: One row per claim about the times, repeats and catalogue of the log.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [finding]}}

  - name: int_recaudit__findings_stages
    description: One row per claim about how the stages of a history, and the cohorts, differ.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [finding]}}

  - name: int_recaudit__findings_experiments
    description: One row per claim that needs an experiment or the yearly runs.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [finding]}}

  - name: int_recaudit__contests
    description: >
      One row per model and rival, which is the best baseline or the incumbent, with the figures of their paired test.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [finding, model]}}

  - name: int_recaudit__judgements
    description: One row per contest, with its verdict and the rule that decided.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [finding, model]}}

  - name: int_recaudit__findings_own
    description: One row per own model that has seen the future, and per winner with the slices in which it loses.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [finding, model]}}

  - name: int_recaudit__margin_trends
    description: One row per judged model, with its margin over the best baseline in the latest finished fold and before it.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model]}}

  - name: int_recaudit__log_trends
    description: One row per measure of the log, with its value in the latest fold and its range in the five before.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [measure]}}

  - name: int_recaudit__findings_trends
    description: One row per finding about how the latest fold differs, and model.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [finding, model]}}
