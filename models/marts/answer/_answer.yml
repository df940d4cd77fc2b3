models:
  - name: recaudit__answer
    description: >
      One row per sentence of the answer, with which the command, the Python call, the boards and the report open.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [position]}}
    columns:
      - name: position
        description: The order in which to read them, from 1.
      - name: section
        description: >
          `verdict`: which model won, by how much and how surely. `input`: what was read, left out and scored.
          `attention`: what asks something of the reader. `decision`: which model to ship, if you gave any.
      - name: sentence
        description: One point, in plain words and on one line. Its wording can change in any release.
      - name: sentence_without_ids
        description: The same without any user's id, for a page that is passed on.
