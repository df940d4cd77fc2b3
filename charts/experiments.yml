title: "Experiments: what happens to accuracy when the data is changed?"

queries:
  changes: |
    select
        results.*,
        name,
        place,
        map {
            'remove_first': 'First rows removed', 'remove_last': 'Last rows removed', 'remove_random': 'Random rows removed',
            'shuffle': 'History shuffled', 'first_stage_shuffle': 'First stage shuffled', 'reorder_ties': 'Ties reordered'
        }[experiment] as change
    from experiment_results as results
    inner join {{ queries.named }} using (model)
    semi join {{ queries.settings }} on results.k = settings.k
    where experiment not in ('first_stage', 'usual_split')

  # Experiments score most_pop even where the leaderboard does not.
  named: |
    select model, coalesce(name, model) as name, place
    from (select distinct model from experiment_results)
    left join {{ queries.ranked }} using (model)

  intervals: |
    select
        experiment, change, split, place, name,
        'Change in ' || (select measure from {{ queries.judged_by }}) as measure,
        relative_change as estimate, relative_change_low as low, relative_change_high as high
    from {{ queries.changes }}
    where cohort = 'all' and relative_change is not null

  removals: select *, change as heading from {{ queries.intervals }} where experiment like 'remove%' order by experiment, place

  removal: |
    select
        any_value(split) as split,
        coalesce(
            format('the {:,} of the log''s {:,} users', max(shortened_users), (select users from dataset_summary where cohort = 'all')),
            'the users'
        ) as users
    from {{ queries.changes }}
    where cohort = 'all' and experiment like 'remove%'

  reorderings: |
    select *, change || ', under ' || split as heading
    from {{ queries.intervals }}
    where experiment not like 'remove%'
    order by experiment, place

  order_table: |
    select change, split, name, reference_hit_rate, hit_rate, hit_rate_change, reference_ndcg, ndcg, ndcg_change
    from {{ queries.changes }}
    where experiment not like 'remove%' and cohort = 'all'
    order by change, place

  cohort_changes: |
    select name, 'Last seen in ' || cohort as who, change, relative_change
    from {{ queries.changes }}
    where cohort != 'all'
    order by place, cohort, experiment

  cohort_removals: |
    with removals as (from {{ queries.changes }} where experiment like 'remove%' and cohort != 'all')

    select cohort, 'Unchanged' as change, avg(reference_hit_rate) as hit_rate, '' as experiment from removals group by cohort
    union all
    select cohort, change, avg(hit_rate), experiment from removals group by all
    order by cohort, experiment

  cohort_accuracy: |
    select cohort, name, hit_rate
    from leaderboard
    inner join {{ queries.contenders }} using (model, k)
    where cohort != 'all'
    order by cohort, place

  trials: |
    select
        in_words as name,
        row_number() over history as trial,
        max(validation_ndcg) over history as best_so_far
    from tuning_trials
    inner join model_names using (model)
    where cohort = 'all' and validation_ndcg is not null
    window history as (partition by model order by tuning_trials.trial)
    order by name, trial

  fits: |
    select distinct
        in_words as name, replace(replace(translate(parameters, '{}"', ''), ':', ' '), ',', ', ') as parameters, validation_ndcg
    from model_runs
    inner join model_names using (model)
    where cohort = 'all' and experiment = 'none'
    order by validation_ndcg desc, name

  paper_figures: |
    select source, figure, published, measured, difference from paper_comparison order by figure_order

  paper_note: |
    select coalesce(any_value(note), 'Measured on the paper''s own input.') as note from paper_comparison

  experiments_has: |
    with has as (
        select
            exists (from {{ queries.removals }}) as removals,
            exists (from {{ queries.reorderings }}) as reorderings,
            exists (from leaderboard where cohort != 'all') as cohorts,
            exists (from {{ queries.cohort_removals }}) as cohort_removals,
            exists (from {{ queries.cohort_changes }}) as cohort_changes,
            exists (from {{ queries.trials }}) as trials,
            exists (from model_runs) as fits,
            exists (from paper_comparison) as paper
    )

    select *, not columns('(.*)') as "no_\1" from has

charts:
  removals: &intervals
    query: removals
    visible: {query: experiments_has, column: removals}
    type: custom
    template: intervals
    options: {format: "+.1%", tick_format: "+~%"}
    title: A bar left of zero means that the removed rows mattered
    subtitle: >-
      {{ queries.settings.one.stage_size }} training rows are removed from {{ queries.removal.one.users }} who have more than
      that, and none from the rest. All are scored, under the {{ queries.removal.one.split }} split. Bars are 95% intervals.

  reorderings:
    <<: *intervals
    query: reorderings
    visible: {query: experiments_has, column: reorderings}
    title: A bar clear of zero means that the order of the rows mattered
    subtitle: Only models that read order are shuffled. Ties are rows of one user at one instant. Bars are 95% intervals.

  order_table:
    query: order_table
    visible: {query: experiments_has, column: reorderings}
    type: table
    title: Accuracy before and after the order is changed
    subtitle: Each experiment is scored before and after under the split named, so these scores need not be the leaderboard's.
    style:
      columns:
        change: {label: Experiment}
        split: {label: Split}
        name: {label: Model}
        reference_hit_rate: {label: Hit rate before, format: ".4f"}
        hit_rate: {label: Hit rate after, format: ".4f"}
        hit_rate_change: {label: Change, format: percent_delta}
        reference_ndcg: {label: NDCG before, format: ".4f"}
        ndcg: {label: NDCG after, format: ".4f"}
        ndcg_change: {label: Change, format: percent_delta}

  cohort_accuracy:
    query: cohort_accuracy
    visible: {query: experiments_has, column: cohorts}
    type: line
    title: Whether later users are harder to predict
    subtitle: "Lists of {{ queries.settings.one.k }}. Each year's users are a log of their own, with their own tuning and window, so small years are noisy."
    x: cohort
    y: hit_rate
    color: name
    x_label: Year of the user's last row
    y_label: Hit rate
    height: 420
    style:
      axis_y: {labels: {format: ".1~%"}}

  cohort_removals:
    query: cohort_removals
    visible: {query: experiments_has, column: cohort_removals}
    type: bar
    title: Whether removing rows costs the same in every year
    subtitle: The mean over the models, under the {{ queries.removal.one.split }} split.
    x: cohort
    y: hit_rate
    color: change
    x_label: Year of the user's last row
    y_label: Hit rate
    height: 360
    style:
      orientation: vertical
      overlap: none
      axis_y: {position: left, labels: {format: ".1~%"}}

  cohort_changes:
    query: cohort_changes
    visible: {query: experiments_has, column: cohort_changes}
    type: table
    title: How each experiment moves each model, year by year
    subtitle: The change in {{ queries.judged_by.one.measure }}. A dash means that it was not run, or that the score was 0 before.
    rows: [name, who]
    columns: [change]
    values: [relative_change]
    style:
      columns:
        name: {label: Model}
        who: {label: Cohort}
        relative_change: {format: percent_delta}

  trials:
    query: trials
    visible: {query: experiments_has, column: trials}
    type: line
    title: A line that still rises at its end needs more tuning trials
    x: trial
    y: best_so_far
    color: name
    x_label: Trial
    y_label: Best validation NDCG@10 so far
    height: 400
    style:
      axis_x: {labels: {expr: "datum.value % 1 ? '' : datum.value"}}
      axis_y: {labels: {format: ".3f"}}

  fits:
    query: fits
    visible: {query: experiments_has, column: fits}
    type: table
    title: The parameters that each learned model ran with
    style:
      columns:
        name: {label: Model, width: 280}
        parameters: {label: Parameters}
        validation_ndcg: {label: Validation NDCG@10, format: ".4f", width: 160}

  paper_figures:
    query: paper_figures
    visible: {query: experiments_has, column: paper}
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
  - removals
  - visible: {query: experiments_has, column: no_removals}
    text: "To see which rows matter: `recaudit build YOUR_LOG --experiments remove_first,remove_last,remove_random`"
  - reorderings
  - order_table
  - visible: {query: experiments_has, column: no_reorderings}
    text: >
      To see whether order matters: `recaudit build YOUR_LOG --experiments reorder_ties,shuffle,first_stage --learned-models sequential_rules`
  - cohort_accuracy
  - cohort_removals
  - cohort_changes
  - visible: {query: experiments_has, column: no_cohorts}
    text: "To see accuracy and experiments year by year: `recaudit build YOUR_LOG --cohorts`"
  - trials
  - visible: {query: experiments_has, column: no_trials}
    text: "To see tuning: `recaudit build YOUR_LOG --learned-models item_knn --tuning-trials 30`"
  - fits
  - paper_figures
  - visible: {query: experiments_has, column: no_paper}
    text: >
      To set a paper's published figures beside your own: `recaudit build YOUR_LOG --preset popularity_paper`, or
      `--preset movielens1518`
