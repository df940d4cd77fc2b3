models:
  - name: base_recaudit__log
    description: >
      One row per row of the input, read in a single pass. It holds each way in which the row's time can be read,
      since the unit of a number and the order of day and month are known only once all rows are in:
      `time_number` for a number, `time_us` for a date (day first) or exact nanoseconds, and `month_first_us`.
      `left_out_for` is null, the step that drops the row, or a sentence on why the row cannot be read.
      Ids are as the input spells them.
  - name: base_recaudit__respelled_ids
    description: One row per `role` and `spelling` in the log that differs from its clean `id`, as 17850.0 does from 17850.
  - name: base_recaudit__log_model
    description: &given_model The rows of the model that a `ref()` in the input's var names. Disabled without one.
  - name: base_recaudit__items_model
    description: *given_model
  - name: base_recaudit__own_lists_model
    description: *given_model
  - name: stg_recaudit__log
    description: >
      One row per row of the input, with text ids and UTC microseconds. `dropped_by` is null for a row that counts,
      and otherwise names the step that left it out: unreadable, missing_fields, where or min_rating.
  - name: stg_recaudit__log_columns
    description: >
      One row per role that a column of the log plays, with its name, its position and whether `columns` chose it.
      `is_placed` means that the file has no header. `alternative` is another column that could be the user.
      The role `event` only tells kinds of row apart, for the answer.
  - name: stg_recaudit__items
    description: One row per item of the catalogue, with its most frequent title and its sorted genres. Empty without a catalogue.
  - name: stg_recaudit__own_lists
    description: >
      One row per entry of the user's own lists. A lower `list_order` is better: it is the rank, or minus the score.
      `file` is where the row came from, if that names its model.
      `matched_by` says whether its `list_id` is a case's or a user's, and whether `as_of_us` counts. Empty without own lists.
