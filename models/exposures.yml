exposures:
  - name: recaudit_verdict_board
    label: Verdict
    description: The answer, and the scores by slice, fold and build, with the findings.
    type: dashboard
    url: http://127.0.0.1:8321/verdict/
    owner: {name: recaudit}
    config: &standalone {enabled: "{{ (target.profile_name == 'recaudit') | as_bool }}"}
    depends_on:
      - ref('recaudit__answer')
      - ref('recaudit__builds')
      - ref('recaudit__dataset_summary')
      - ref('recaudit__findings')
      - ref('recaudit__fold_scores')
      - ref('recaudit__folds')
      - ref('recaudit__incumbent_verdicts')
      - ref('recaudit__leaderboard')
      - ref('recaudit__list_checks')
      - ref('recaudit__model_comparisons')
      - ref('recaudit__model_names')
      - ref('recaudit__popularity_windows')
      - ref('recaudit__repeat_accuracy')
      - ref('recaudit__run_settings')
      - ref('recaudit__score_history')
      - ref('recaudit__slice_scores')
      - ref('recaudit__verdicts')

  - name: recaudit_popularity_board
    label: Popularity
    description: Leaders over time, future items, activity groups and what is trending.
    type: dashboard
    url: http://127.0.0.1:8321/popularity/
    owner: {name: recaudit}
    config: *standalone
    depends_on:
      - ref('recaudit__activity_accuracy')
      - ref('recaudit__activity_groups')
      - ref('recaudit__activity_heatmap')
      - ref('recaudit__answer')
      - ref('recaudit__daily_timeline')
      - ref('recaudit__dataset_summary')
      - ref('recaudit__future_item_leakage')
      - ref('recaudit__item_titles')
      - ref('recaudit__leaderboard')
      - ref('recaudit__model_comparisons')
      - ref('recaudit__model_names')
      - ref('recaudit__run_settings')
      - ref('recaudit__splits')
      - ref('recaudit__trending_items')

  - name: recaudit_log_board
    label: The log
    description: The rows left out, bursts, stages, pools and genres, by cohort.
    type: dashboard
    url: http://127.0.0.1:8321/log/
    owner: {name: recaudit}
    config: *standalone
    depends_on:
      - ref('recaudit__answer')
      - ref('recaudit__burstiness')
      - ref('recaudit__candidate_pools')
      - ref('recaudit__dataset_summary')
      - ref('recaudit__genre_consistency')
      - ref('recaudit__input_funnel')
      - ref('recaudit__leaderboard')
      - ref('recaudit__model_comparisons')
      - ref('recaudit__model_names')
      - ref('recaudit__receptive_fields')
      - ref('recaudit__run_settings')
      - ref('recaudit__splits')
      - ref('recaudit__test_cases')

  - name: recaudit_experiments_board
    label: Experiments
    description: Removal, order and cohort experiments, tuning, and the papers' figures.
    type: dashboard
    url: http://127.0.0.1:8321/experiments/
    owner: {name: recaudit}
    config: *standalone
    depends_on:
      - ref('recaudit__answer')
      - ref('recaudit__dataset_summary')
      - ref('recaudit__experiment_results')
      - ref('recaudit__leaderboard')
      - ref('recaudit__model_comparisons')
      - ref('recaudit__model_names')
      - ref('recaudit__model_runs')
      - ref('recaudit__paper_comparison')
      - ref('recaudit__run_settings')
      - ref('recaudit__tuning_trials')

  - name: recaudit_user_board
    label: One user
    description: One user's history and picks, beside each model's lists.
    type: dashboard
    url: http://127.0.0.1:8321/user/
    owner: {name: recaudit}
    config: *standalone
    depends_on:
      - ref('recaudit__answer')
      - ref('recaudit__dataset_summary')
      - ref('recaudit__item_titles')
      - ref('recaudit__leaderboard')
      - ref('recaudit__model_comparisons')
      - ref('recaudit__model_names')
      - ref('recaudit__recommendations')
      - ref('recaudit__run_settings')
      - ref('recaudit__splits')
      - ref('recaudit__test_cases')
