models:
  - name: recaudit__builds
    description: One row per finished build of any log in this database. No later build removes one.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [build_id]}}
    columns:
      - name: build_id
        description: &build_id The id of the dbt invocation.
      - name: name
        description: "Which log the build belongs to: the var `name`, or else the name of the input's file or table."
      - name: built_at
        description: When the build started, in UTC.
      - name: version
        description: The version of recaudit.
      - name: vars
        description: The vars that were given, as a JSON object, without any credentials.
      - name: log_rows
        description: The rows of the log that were kept.
      - name: last_time
        description: The time of its last row.
      - name: verdict
        description: The first sentence of the answer.
      - name: history_format
        description: The version of the format in which the build was recorded.

  - name: recaudit__score_history
    description: One row per finished build, fold with cases, model and k, with its accuracy on that fold, on the whole log.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [build_id, starts_at, model, k]}}
    columns:
      - name: build_id
        description: *build_id
      - name: starts_at
        description: The fold's start.
      - name: ends_at
        description: Its end, which is not part of it.
      - name: is_finished
        description: Whether the log reached that end at the time of the build.
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: k
        description: '{{ doc("recaudit_k") }}'
      - name: test_users
        description: '{{ doc("recaudit_metric_test_users") }}'
      - name: hit_rate
        description: '{{ doc("recaudit_metric_hit_rate") }}'
      - name: ndcg
        description: '{{ doc("recaudit_metric_ndcg") }}'
      - name: mrr
        description: '{{ doc("recaudit_metric_mrr") }}'
      - name: recall
        description: '{{ doc("recaudit_metric_recall") }}'
      - name: precision_at_k
        description: '{{ doc("recaudit_metric_precision_at_k") }}'
      - name: map_at_k
        description: '{{ doc("recaudit_metric_map_at_k") }}'
