models:
  - name: recaudit__experiment_results
    description: >
      One row per cohort, experiment, model and k, with the accuracy on the changed data beside its reference. Empty
      without experiments.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort, experiment, model, k]
    columns:
      - name: cohort
        description: '{{ doc("recaudit_cohort") }}'
      - name: experiment
        description: >
          The change to the data. `usual_split` and `first_stage` have no reference, and are that of others.
      - name: model
        description: '{{ doc("recaudit_model") }}'
      - name: k
        description: '{{ doc("recaudit_k") }}'
      - name: seeds
        description: The runs that were averaged; 1 for an experiment with nothing random in it.
      - name: test_cases
        description: Test cases in a run; the fewest, if the runs differ.
      - name: hit_rate
        description: The hit rate, as a mean over the runs.
      - name: ndcg
        description: The NDCG, as a mean over the runs.
      - name: hit_rate_spread
        description: The sample standard deviation of the hit rate over the runs; null for one run.
      - name: ndcg_spread
        description: The sample standard deviation of the NDCG over the runs; null for one run.
      - name: reference_hit_rate
        description: The hit rate of the reference run.
      - name: reference_ndcg
        description: The NDCG of the reference run.
      - name: hit_rate_change
        description: The hit rate over its reference, minus 1; null if the reference is 0.
      - name: ndcg_change
        description: The NDCG over its reference, minus 1; null if the reference is 0.
      - name: relative_change
        description: The same for the primary metric.
      - name: relative_change_low
        description: >
          The lower end of a 95% interval of the relative change, with users paired and the reference taken as fixed.
      - name: relative_change_high
        description: The upper end of that interval.
      - name: split
        description: The split under which the experiment and its reference were scored, which may not be the leaderboard's.
      - name: shortened_users
        description: The users who lost rows, being those with more than `stage_size` training rows; 0 if none were removed.
