models:
  - name: int_recaudit__model_names
    description: One row per model on the leaderboard, with its name in words.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model]}}

  - name: int_recaudit__answer_verdict
    description: One row per sentence on which model won, by how much, against what, and how surely.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [sentence_order]}}

  - name: int_recaudit__answer_input
    description: One row per sentence on what was read, left out and scored.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [sentence_order]}}

  - name: int_recaudit__answer_reading
    description: One row per sign that the log was not read as it was meant, with what to do.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [sentence_order]}}

  - name: int_recaudit__answer_warnings
    description: One row per finding that asks something of the reader, with what to do.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [sentence]}}

  - name: int_recaudit__decision
    description: One row if there are own models, with the best candidate and what to ship.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: []}}

  - name: int_recaudit__answer_decision
    description: One row per sentence of the decision.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [sentence_order, sentence]}}
