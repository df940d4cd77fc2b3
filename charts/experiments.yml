title: "Experiments: what happens to accuracy when the data is changed?"

queries:
  changes: |
    select
        results.*,
        map {
            'remove_first': 'First rows removed', 'remove_last': 'Last rows removed', 'remove_random': 'Random rows removed',
            'shuffle': 'History shuffled', 'first_stage_shuffle': 'First stage shuffled', 'reorder_ties': 'Ties reordered'
        }[experiment] as change
    from experiment_results as results
    semi join {{ queries.settings }} on results.k = settings.k
    where experiment not in ('first_stage', 'usual_split')

  intervals: |
    select
        model, experiment, change, relative_change,
        coalesce(relative_change_low, relative_change) as low,
        coalesce(relative_change_high, relative_change) as high
    from {{ queries.changes }}
    where cohort = 'all' and relative_change is not null

  removals: |
    select *, change || ': ' || model as run
    from {{ queries.intervals }}
    where experiment like 'remove%'
    order by experiment, model

  reorderings: |
    select *, change || ': ' || model as run
    from {{ queries.intervals }}
    where experiment not like 'remove%'
    order by experiment, model

  order_table: |
    select change, model, reference_hit_rate, hit_rate, hit_rate_change, reference_ndcg, ndcg, ndcg_change
    from {{ queries.changes }}
    where experiment not like 'remove%' and cohort = 'all'
    order by change, model

  cohort_reorderings: |
    select cast(cohort as int) as cohort, change, model, relative_change
    from {{ queries.changes }}
    where experiment not like 'remove%' and cohort != 'all'
    order by cohort, change, model

  cohort_removals: |
    select cohort, model, change, hit_rate from {{ queries.changes }} where experiment like 'remove%' and cohort != 'all'
    union all
    select cohort, model, 'Unchanged', any_value(reference_hit_rate)
    from {{ queries.changes }}
    where experiment like 'remove%' and cohort != 'all'
    group by cohort, model
    order by cohort, model, change

  cohort_accuracy: |
    select cohort, model, hit_rate from {{ queries.scores }} where cohort != 'all' order by cohort, model

  trials: |
    select
        model,
        row_number() over history as trial,
        max(validation_ndcg) over history as best_so_far
    from tuning_trials
    where cohort = 'all' and validation_ndcg is not null
    window history as (partition by model order by tuning_trials.trial)
    order by model, trial

  fits: |
    select distinct
        model, replace(replace(translate(parameters, '{}"', ''), ':', ' '), ',', ', ') as parameters, validation_ndcg
    from model_runs
    where cohort = 'all' and experiment = 'none'
    order by validation_ndcg desc, model

  paper_figures: |
    select source, figure, published, measured, difference from paper_comparison order by figure_order

  paper_note: |
    select coalesce(any_value(note), 'Measured on the paper''s own input.') as note from paper_comparison

  experiments_has: |
    select
        exists (from {{ queries.removals }}) as removals,
        not exists (from {{ queries.removals }}) as no_removals,
        exists (from {{ queries.reorderings }}) as reorderings,
        not exists (from {{ queries.reorderings }}) as no_reorderings,
        exists (from leaderboard where cohort != 'all') as cohorts,
        not exists (from leaderboard where cohort != 'all') as no_cohorts,
        exists (from {{ queries.cohort_removals }}) as cohort_removals,
        exists (from {{ queries.cohort_reorderings }}) as cohort_reorderings,
        exists (from {{ queries.trials }}) as trials,
        not exists (from {{ queries.trials }}) as no_trials,
        exists (from model_runs) as fits,
        exists (from paper_comparison) as paper,
        not exists (from paper_comparison) as no_paper

charts:
  removals: &intervals
    query: removals
    type: bar
    title: A bar left of zero means that the removed rows mattered
    subtitle: >-
      {{ queries.settings.one.metric_name }}@{{ queries.settings.one.k }} with {{ queries.settings.one.stage_size }}
      training rows removed from each user. Bars are 95% intervals.
    x: run
    y_start: low
    y: high
    color: model
    sort: {by: run, order: asc}
    x_label: Experiment and model
    y_label: Relative change
    height: 440
    layers:
      - type: scatter
        y: relative_change
        label: Relative change
        style: {marks: {point: {color: dbt-grays.ink, fill: white, filled: false, size: 60, opacity: 1}}}
    style:
      orientation: horizontal
      overlap: full
      legend: {visible: false}
      marks: {bar: {band_width: 0.6, max_size: 18}}
      axis_x: {labels: {max_width: 280}}
      axis_y: {labels: {format: "+.1~%"}}

  reorderings:
    <<: *intervals
    query: reorderings
    height: 280
    title: A bar clear of zero means that the order of the rows mattered
    subtitle: >-
      {{ queries.settings.one.metric_name }}@{{ queries.settings.one.k }}. Only models that read order are shuffled.
      Bars are 95% intervals.

  order_table:
    query: order_table
    type: table
    title: Accuracy before and after the order is changed
    style:
      columns:
        change: {label: Experiment}
        model: {label: Model}
        reference_hit_rate: {label: Hit rate before, format: ".4f"}
        hit_rate: {label: Hit rate after, format: ".4f"}
        hit_rate_change: {label: Change, format: percent_delta}
        reference_ndcg: {label: NDCG before, format: ".4f"}
        ndcg: {label: NDCG after, format: ".4f"}
        ndcg_change: {label: Change, format: percent_delta}

  cohort_accuracy:
    query: cohort_accuracy
    type: line
    title: Whether later cohorts are harder to predict
    subtitle: "Lists of {{ queries.settings.one.k }}. Each cohort is trained and tested as a log of its own, so small ones are noisy."
    x: cohort
    y: hit_rate
    color: model
    x_label: Cohort
    y_label: Hit rate
    height: 360
    style:
      axis_y: {labels: {format: ".1~%"}}

  cohort_removals:
    query: cohort_removals
    type: line
    title: Whether removing rows costs the same in every cohort
    x: cohort
    y: hit_rate
    color: change
    multiples: {columns: model}
    x_label: Cohort
    y_label: Hit rate
    height: 360
    style:
      axis_y: {labels: {format: ".1~%"}}

  cohort_reorderings:
    query: cohort_reorderings
    type: table
    title: Whether order matters in every cohort
    subtitle: >-
      The change in {{ queries.settings.one.metric_name }}@{{ queries.settings.one.k }}. A dash means that the score
      was 0 before.
    rows: [cohort]
    columns: [change, model]
    values: [relative_change]
    style:
      columns:
        cohort: {label: Cohort, format: year}
        relative_change: {format: percent_delta}

  trials:
    query: trials
    type: line
    title: A line that still rises at its end needs more tuning trials
    x: trial
    y: best_so_far
    color: model
    x_label: Trial
    y_label: Best validation NDCG@10 so far
    height: 340
    style:
      axis_x: {labels: {expr: "datum.value % 1 ? '' : datum.value"}}
      axis_y: {labels: {format: ".3f"}}

  fits:
    query: fits
    type: table
    title: The parameters that each learned model ran with
    style:
      wrap: true
      columns:
        model: {label: Model, width: 110}
        parameters: {label: Parameters}
        validation_ndcg: {label: Validation NDCG@10, format: ".4f", width: 160}

  paper_figures:
    query: paper_figures
    type: table
    title: How far the measured figures are from the published ones
    subtitle: "{{ queries.paper_note.one.note }}"
    style:
      columns:
        source: {label: Source}
        figure: {label: Figure}
        published: {label: Published, format: ",.4~f"}
        measured: {label: Measured, format: ",.4~f"}
        difference: {label: Difference, format: "+,.4~f"}

rows:
  - visible: served
    text: "[Verdict](/verdict/) · [Popularity](/popularity/) · [The log](/log/) · **Experiments**"
  - text: >
      **{{ queries.origin.one.data }}**: {{ queries.origin.one.size }}, {{ queries.origin.one.span }}.
      Built {{ queries.origin.one.built }} UTC.
  - {visible: {query: experiments_has, column: removals}, rows: [removals]}
  - visible: {query: experiments_has, column: no_removals}
    text: "To see which rows matter, set `recaudit_experiments: [remove_first, remove_last, remove_random]`."
  - {visible: {query: experiments_has, column: reorderings}, rows: [reorderings, order_table]}
  - visible: {query: experiments_has, column: no_reorderings}
    text: >
      To see whether order matters, add `reorder_ties` to `recaudit_experiments`, or add `shuffle` and `first_stage`
      with `sasrec` in `recaudit_learned_models`.
  - {visible: {query: experiments_has, column: cohorts}, rows: [cohort_accuracy]}
  - {visible: {query: experiments_has, column: cohort_removals}, rows: [cohort_removals]}
  - {visible: {query: experiments_has, column: cohort_reorderings}, rows: [cohort_reorderings]}
  - visible: {query: experiments_has, column: no_cohorts}
    text: "To see accuracy and experiments year by year, set `recaudit_cohorts: true`."
  - {visible: {query: experiments_has, column: trials}, rows: [trials]}
  - visible: {query: experiments_has, column: no_trials}
    text: To see tuning, name a model in `recaudit_learned_models` and set `recaudit_tuning_trials` above 0.
  - {visible: {query: experiments_has, column: fits}, rows: [fits]}
  - {visible: {query: experiments_has, column: paper}, rows: [paper_figures]}
  - visible: {query: experiments_has, column: no_paper}
    text: >
      To set a paper's published figures beside your own, set `recaudit_preset` to `popularity_paper` or `movielens1518`.
