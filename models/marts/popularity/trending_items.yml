models:
  - name: recaudit__trending_items
    description: One row per popularity baseline and rank, at the end of the log and over all its rows. Ready to serve.
    columns:
      - name: model
        description: The popularity baseline.
      - name: rank
        description: The item's place, from 1 to the largest k.
      - name: item_id
        description: "{{ doc('recaudit_item_id') }}"
      - name: title
        description: The item's title in the catalogue, if it has one.
      - name: score
        description: The item's count, or its weighted count under `decay_pop`.
      - name: as_of
        description: The time of the log's last row, in UTC.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model, rank]}}
