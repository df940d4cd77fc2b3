models:
  - name: int_recaudit__settings
    description: One row per setting, with its value as JSON for Python and as text for people.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [name]}}

  - name: int_recaudit__user_keys
    description: >
      One row per user with a row that passed the row filters, with an integer key in id order, and whether the user's
      whole history lies in the user window.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [user_key]}}

  - name: int_recaudit__item_keys
    description: One row per item with a row that passed the row filters, with an integer key in id order.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [item_key]}}

  - name: int_recaudit__keyed_rows
    description: >
      One row per row of the users in the window, with keys in place of ids. Rows can repeat, so it has no key.

  - name: int_recaudit__distinct_rows
    description: One row per interaction of the users in the window, with repeats dropped.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [user_key, item_key, occurred_us]}}

  - name: int_recaudit__counted_rows
    description: >
      One row per distinct interaction, keys only, for the minimum counts to go over. Empty when both are 1. Rows can
      repeat, so it has no key.

  - name: int_recaudit__too_rare
    description: One row per user or item that falls under a minimum count.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [user_key, item_key]}}

  - name: int_recaudit__interactions
    description: >
      One row per interaction of the filtered log, with its position in the user's history and the first and last
      position of its instant.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [user_key, user_position]}}

  - name: int_recaudit__users
    description: One row per user of the filtered log, with their cohort, row count, and first and last time.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [user_key]}}

  - name: int_recaudit__items
    description: One row per item of the filtered log, with its row count and the time of its first row.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [item_key]}}

  - name: int_recaudit__log_span
    description: One row, with the first time of the log, its last but for stray rows, and where those start.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: []}}

  - name: int_recaudit__row_details
    description: One row per user, item and time, with its segments and value. Empty without those vars.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [user_key, item_key, occurred_us]}}
