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
        description: The share of the items that models could learn from that are in some list.
      - name: novelty
        description: >
          Mean over listed items of -log2 of the share of the cohort's users who had the item in the rows that models
          could learn from. Items with none are left out.
      - name: test_users
        description: '{{ doc("recaudit_metric_test_users") }}'
      - name: hit_users
        description: The users with a hit in one of their cases.
      - name: ndcg_low
        description: The lower end of NDCG's 95% normal interval. Null with one user.
      - name: ndcg_high
        description: The upper end of that interval.
      - name: score
        description: The primary metric, by which models are ranked and judged.
      - name: score_low
        description: The lower end of its 95% interval, which is normal, or Wilson for the hit rate.
      - name: score_high
        description: The upper end of that interval.
      - name: gini_index
        description: >
          How unevenly the lists spread over the items that models could learn from: 0 if evenly, near 1 if on a few.
      - name: long_tail_share
        description: The share of listed items that are not among the leaders that hold half of the fold's rows.
      - name: value_recall
        description: The share of all targets' value that the lists held. Null without `recaudit_value`.

  - name: recaudit__model_comparisons
    description: One row per cohort, pair of models, k and metric, from a z-test that pairs the two user by user.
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
        description: The lower end of the difference's 95% interval, uncorrected. Null with one user.
      - name: difference_high
        description: The upper end of the difference's 95% interval, uncorrected. Null with one user.
      - name: standard_error
        description: The standard error of the difference. Null with one user.
      - name: p_value
        description: Two-sided. From the sign test when every user differs by the same amount.
      - name: p_adjusted
        description: The p value after Holm's correction over the pairs of this cohort, k and metric.
      - name: test_users
        description: '{{ doc("recaudit_metric_test_users") }}'
      - name: differing_users
        description: The users for whom the two scores differ.

  - name: recaudit__recommendations
    description: >
      One row per cohort, model, test case and rank, up to the largest k. These are the lists as they were scored.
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
      - name: case_id
        description: '{{ doc("recaudit_case_id") }}'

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
      One row per own model, with what cleaning found in its lists. Item counts cover the whole list of each case
      that has one.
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
        description: Cases that no list matches. Each scores zero.
      - name: short_lists
        description: Lists with fewer items than the largest k after cleaning.
      - name: repeated_items
        description: Rows that repeat an item of the same list. The item counts once, at its best place.
      - name: seen_items
        description: Listed items that are in the case's history. They are removed if `exclude_seen` is set.
      - name: unknown_items
        description: Listed items that are not in the filtered log. They keep their place, as misses.
      - name: cold_items
        description: >
          Listed items that are in the log but not in the rows that models could learn from. They can be hits, although
          no learned model can list them.
      - name: unknown_users
        description: Lists that match no case, such as those of users who have none. They are ignored.
      - name: matched_by
        description: How its lists were matched to cases, as `case_id`, `as_of` or `user_id`.
      - name: tied_items
        description: Listed items with the same rank and score as the one before them. Their ids decide their order.

  - name: recaudit__repeat_accuracy
    description: >
      One row per cohort, model, k and kind of target. Lists are scored against repeat targets alone and,
      without seen items, against new ones alone. Empty unless `repeats` is `keep`.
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
        description: Whether the target is in the case's history (`repeat`) or not (`new`).
      - name: test_cases
        description: The cases with a target of this kind.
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
      - name: test_users
        description: The users with such a case, whom the means are taken over.

  - name: recaudit__fold_scores
    description: One row per cohort, fold with cases, model and k, with its accuracy on that fold alone.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [cohort, fold, model, k]}}
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: fold
        description: '{{ doc("recaudit_fold") }}'
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: k
        description: '{{ doc("recaudit_k") }}'
      - name: test_cases
        description: '{{ doc("recaudit_metric_test_cases") }}'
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

  - name: recaudit__verdicts
    description: >
      One row per learned or own model, with the figures behind its finding `beats_popularity`: on the whole log, by the
      primary metric, at the largest k.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model]}}
    columns: &judged
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: kind
        description: Where the model comes from, as `learned` or `own`.
      - name: baseline
        description: The rival, which is the best popularity baseline or the incumbent.
      - name: verdict
        description: One of `holds`, `does_not_hold` and `inconclusive`.
      - name: reason
        description: The rule that decided, as docs/metrics.md names it.
      - name: score
        description: The model's score.
      - name: baseline_score
        description: The baseline's score.
      - name: gain
        description: The difference over the score of the baseline. Null if that is zero.
      - name: difference
        description: The model's score minus the baseline's.
      - name: difference_low
        description: The lower end of the difference's 95% interval, uncorrected.
      - name: difference_high
        description: The upper end of that interval.
      - name: p_value
        description: Two-sided, from the paired test over users.
      - name: p_adjusted
        description: The p value after Holm's correction over the rows of this table.
      - name: test_users
        description: '{{ doc("recaudit_metric_test_users") }}'
      - name: differing_users
        description: The users for whom the two scores differ.
      - name: folds_ahead
        description: The finished folds in which the model is strictly ahead of the baseline.
      - name: finished_folds
        description: The finished folds that have cases.
      - name: users_needed
        description: About how many users would settle it, where too few is the trouble.

  - name: recaudit__incumbent_verdicts
    description: >
      One row per own model but the incumbent, with the figures behind its finding `beats_incumbent`. Empty without
      `recaudit_incumbent`.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model]}}
    columns: *judged

  - name: recaudit__slice_scores
    description: One row per slice of the cases or targets of the whole log, model and k, with its accuracy there.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [dimension, value, model, k]}}
    columns:
      - name: dimension
        description: >
          One of `recaudit_segments`, or `history_length`, `gap`, `user_status`, `item_age` or `item_popularity`.
      - name: value
        description: Which slice of that dimension this is.
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: k
        description: '{{ doc("recaudit_k") }}'
      - name: test_cases
        description: The cases with a target in the slice.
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
      - name: baseline
        description: The best popularity baseline on the whole log.
      - name: difference
        description: The model's primary metric in this slice, minus the baseline's.
      - name: difference_low
        description: The lower end of the paired difference's 95% interval, uncorrected. Null with one user.
      - name: difference_high
        description: The upper end of that interval.
      - name: p_value
        description: Two-sided and uncorrected.

  - name: recaudit__list_overlap
    description: One row per pair of models and k, with how alike their lists are on the whole log.
    data_tests:
      - recaudit.unique_rows: {arguments: {by: [model, other_model, k]}}
    columns:
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: other_model
        description: The simpler of the two. Each pair appears once.
      - name: k
        description: '{{ doc("recaudit_k") }}'
      - name: overlap
        description: The mean over cases of the items that both lists hold, over k.
