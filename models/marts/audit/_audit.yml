models:
  - name: recaudit__dataset_summary
    description: One row per cohort, with the size of the filtered log and how much of it the catalogue covers.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort]
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: users
        description: Users in the cohort.
      - name: items
        description: Distinct items in their rows.
      - name: interactions
        description: Their rows.
      - name: mean_per_user
        description: Mean rows per user.
      - name: mean_per_item
        description: Mean rows per item.
      - name: median_per_user
        description: Median rows per user.
      - name: first_at
        description: The earliest time, in UTC.
      - name: last_at
        description: The latest time, in UTC.
      - name: comeback_share
        description: >
          The share of rows in which a user returns to an item at a later time, counted before repeats are dropped.
          Copies of a row at the same time count once.
      - name: catalogued_items
        description: Items that the catalogue has; 0 without a catalogue.
      - name: catalogued_share
        description: Catalogued items over all items.
      - name: genre_row_share
        description: The share of rows whose item has a genre.

  - name: recaudit__burstiness
    description: One row per cohort, with how tightly its histories are packed in time.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort]
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: users
        description: Users in the cohort.
      - name: single_day_share
        description: The share of users with one active UTC date.
      - name: five_active_days_share
        description: The share of users with at most five active UTC dates, however far apart.
      - name: five_day_span_share
        description: The share of users whose first and last rows are under five days apart.
      - name: tied_share
        description: The share of rows whose user has another row at the same instant (time and sequence).
      - name: three_row_users
        description: Users with three or more rows.
      - name: three_row_burst_share
        description: >
          The five-day span share among those users, since a history of one row is a burst by definition. Null if there
          are none.

  - name: recaudit__receptive_fields
    description: >
      One row per cohort and stage of a history, with the pool of items chosen in it, beside what random order would
      give. It covers the users with at least `stage_size` × `stages` rows.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort, stage]
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: stage
        description: The stage, from 1.
      - name: first_position
        description: The stage's first position in a history.
      - name: last_position
        description: The stage's last position in a history.
      - name: users
        description: Users with enough rows for every stage.
      - name: items
        description: Distinct items in their rows of this stage.
      - name: random_order_items
        description: The exact expectation of `items` if each user's rows came in random order.
      - name: iou_with_previous
        description: Items in both this stage and the one before, over items in either. Null for the first stage.
      - name: random_order_iou
        description: The expected intersection over the expected union in random order. Null for the first stage.

  - name: recaudit__candidate_pools
    description: One row per cohort, with the items that its users start and end with.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort]
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: first_items
        description: Distinct items in all users' first `stage_size` rows.
      - name: last_items
        description: Distinct items in all users' last `stage_size` rows.
      - name: all_items
        description: Distinct items in all rows.

  - name: recaudit__genre_consistency
    description: >
      One row per cohort, with how far users keep to the `top_genres` most frequent genres of their first stage. Empty
      without genres.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort]
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: users
        description: Users with at least twice `stage_size` rows.
      - name: first_share
        description: The mean share of a user's first `stage_size` rows whose item has one of their top genres.
      - name: last_share
        description: The same for their last `stage_size` rows.
      - name: stranger_share
        description: >
          The last share under the top genres of a random other user of the same yearly cohort, as a control. A user who
          is alone in a cohort is their own control.
      - name: standard_error
        description: The standard error of the last share minus the stranger share. Null for a single user.

  - name: recaudit__daily_timeline
    description: One row per UTC date that has a row, with items arriving and users leaving.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [day]
    columns:
      - name: day
        description: The UTC date.
      - name: interactions
        description: Rows on that date.
      - name: active_users
        description: Users with a row on that date.
      - name: items_released
        description: Items whose first row is on that date.
      - name: users_leaving
        description: Users whose last row is on that date.

  - name: recaudit__item_popularity
    description: One row per item and period in which it has a row, for the items that had the most rows in some period.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [item_id, period]
    columns:
      - name: item_id
        description: '{{ doc("recaudit_item_id") }}'
      - name: title
        description: The title in the catalogue, if any.
      - name: period
        description: The start of the period, in UTC. Periods are counted from 1970-01-01.
      - name: interactions
        description: The item's rows in the period.
      - name: rank
        description: Its place among all items in the period, with equal counts in id order.

  - name: recaudit__activity_groups
    description: One row per activity group that has a user, with how often its users pick what is popular at the time.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [activity_group]
    columns:
      - name: activity_group
        description: '{{ doc("recaudit_activity_group") }}'
      - name: min_rows
        description: The fewest rows of a user in the group.
      - name: max_rows
        description: The most rows of a user in the group.
      - name: users
        description: Users in the group.
      - name: popular_share
        description: >
          The mean over users of their share of rows whose item was in the top `popular_top` by `decay_pop` at the start
          of the row's day.
      - name: chance_share
        description: The same mean for a blind pick among the items released before that day.

  - name: recaudit__activity_heatmap
    description: One row per activity group and tenth of popular share that has a user.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [activity_group, popular_share_tenth]
    columns:
      - name: activity_group
        description: '{{ doc("recaudit_activity_group") }}'
      - name: popular_share_tenth
        description: From 1, for a popular share under 0.1, to 10, for a share of 0.9 or more.
      - name: users
        description: Users in this cell.

  - name: recaudit__activity_accuracy
    description: One row per activity group, model and k, with the model's accuracy on that group's test cases.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [activity_group, model, k]
    columns:
      - name: activity_group
        description: '{{ doc("recaudit_activity_group") }}'
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: k
        description: '{{ doc("recaudit_k") }}'
      - name: test_cases
        description: Test cases of users in the group.
      - name: hit_rate
        description: '{{ doc("recaudit_metric_hit_rate") }}'
      - name: ndcg
        description: '{{ doc("recaudit_metric_ndcg") }}'
      - name: test_users
        description: '{{ doc("recaudit_metric_test_users") }}'
