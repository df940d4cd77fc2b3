models:
  - name: recaudit__item_titles
    description: One row per item that has a title in the catalogue. Empty without a catalogue.
    columns:
      - name: item_id
        description: '{{ doc("recaudit_item_id") }}'
      - name: title
        description: Its title.

  - name: recaudit__model_names
    description: One row per model on the leaderboard, with its name in words.
    columns:
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: in_words
        description: What the answer calls it, such as `similar items (item_knn)`. Its wording can change in any release.
