models:
  - name: recaudit__leaderboard
    description: One row per cohort, model and k, with its accuracy against the full catalogue.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort, model, k]
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: kind
        description: Where the model comes from, as `popularity`, `learned` or `own`.
      - name: k
        description: '{{ doc("recaudit_k") }}'
      - name: test_cases
        description: '{{ doc("recaudit_metric_test_cases") }}'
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
      - name: hit_rate_low
        description: The lower end of the hit rate's 95% Wilson interval.
      - name: hit_rate_high
        description: The upper end of the hit rate's 95% Wilson interval.
      - name: gain_over_most_pop
        description: >
          Relative gain on the primary metric, so 0.5 is half as much again. Null if `most_pop` scored zero or was
          left out.
      - name: catalogue_coverage
        description: The share of the items with a non-test row that are in some list.
      - name: novelty
        description: >
          Mean over listed items of -log2 of the share of the cohort's users with a non-test row for the item. Items
          with none are left out.

  - name: recaudit__model_comparisons
    description: One row per cohort, pair of models, k and metric, from a z-test that pairs the two case by case.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort, model, baseline, k, metric]
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: baseline
        description: >
          The model it is compared with. Each pair appears once, with popularity before learned and own models as the
          baseline.
      - name: k
        description: '{{ doc("recaudit_k") }}'
      - name: metric
        description: The leaderboard column that is compared.
      - name: test_cases
        description: '{{ doc("recaudit_metric_test_cases") }}'
      - name: difference
        description: The model's mean minus the baseline's.
      - name: difference_low
        description: The lower end of the difference's 95% interval, uncorrected. Null with one case.
      - name: difference_high
        description: The upper end of the difference's 95% interval, uncorrected. Null with one case.
      - name: standard_error
        description: The standard error of the difference. Null with one case.
      - name: p_value
        description: Two-sided. From the sign test when every case differs by the same amount.
      - name: p_adjusted
        description: The p value after Holm's correction over the pairs of this cohort, k and metric.

  - name: recaudit__recommendations
    description: >
      One row per cohort, model, test user and rank, up to the largest k. These are the lists as they were scored.
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: user_id
        description: '{{ doc("recaudit_user_id") }}'
      - name: rank
        description: The place in the list, from 1.
      - name: item_id
        description: '{{ doc("recaudit_item_id") }}'

  - name: recaudit__future_item_leakage
    description: One row per cohort and model, with how much of each case's future the model used.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort, model]
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: future_item_share
        description: >
          The share of listed items, at the largest k, whose first row in the log is after the case's `as_of`.
      - name: future_row_share
        description: >
          Mean over cases of the share of the rows the model learned from that lie at or after `as_of`. Null for own
          lists.

  - name: recaudit__list_checks
    description: >
      One row per own model, with what cleaning found in its lists. Item counts cover the whole lists of users with a
      case.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [model]
    columns:
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: list_rows
        description: The rows that were read.
      - name: test_cases
        description: '{{ doc("recaudit_metric_test_cases") }}'
      - name: cases_without_list
        description: Cases whose user has no row. Each scores zero.
      - name: short_lists
        description: Lists with fewer items than the largest k after cleaning.
      - name: repeated_items
        description: Rows that repeat an item of the same list. The item counts once, at its best place.
      - name: seen_items
        description: Listed items that the user has a non-test row for. They are removed if `exclude_seen` is set.
      - name: unknown_items
        description: Listed items that are not in the filtered log. They keep their place, as misses.
      - name: cold_items
        description: >
          Listed items that are in the log but have no non-test row. They can be hits, although no built-in model can
          list them.
      - name: unknown_users
        description: Users with a list but no case. Their lists are ignored.

  - name: recaudit__repeat_accuracy
    description: >
      One row per cohort, model, k and kind of target. The same lists are scored against repeat targets alone, and
      against new ones alone. Empty unless `repeats` is `keep`.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort, model, k, target_kind]
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: k
        description: '{{ doc("recaudit_k") }}'
      - name: target_kind
        description: Whether the user has a non-test row for the target (`repeat`) or not (`new`).
      - name: test_cases
        description: The cases with a target of this kind, which the means are taken over.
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
      - name: targets
        description: The number of targets of this kind.
