title: "Verdict: is any model better than what is popular right now?"

variables:
  k: {input: select, label: List length, required: true, options: {query: lengths}}
  metric: {input: select, label: Metric, required: true, options: {query: metric_options}}
  slice: {input: select, label: Slice, required: true, options: {query: slices}}

queries:
  lengths: select distinct cast(k as text) as length from leaderboard order by k desc

  metric_options: |
    select label from {{ queries.metrics }} order by metric != (select metric from {{ queries.settings }}), label

  sliced: |
    select
        *,
        coalesce(map {
            'history_length': 'History', 'gap': 'Time since the last row', 'user_status': 'User',
            'item_age': 'Age of the item picked', 'item_popularity': 'Popularity of the item picked'
        }[dimension], dimension) || ': ' || value as slice
    from slice_scores

  slices: |
    select 'All cases' as slice
    union all
    (
        select slice
        from {{ queries.sliced }}
        group by dimension, value, slice
        order by
            dimension,
            list_position(
                ['1 row', '2 to 4 rows', '5 to 19 rows', '20 to 99 rows', 'under a minute', 'under an hour', 'under a day',
                'under a week', 'under 30 days', 'under a year'],
                value
            ),
            max(test_users) desc,
            value
    )

  choice: |
    select
        cast({{ k }} as int) as k,
        metrics.metric,
        label || '@' || {{ k }} as measure,
        metrics.metric = settings.metric as is_primary
    from {{ queries.metrics }}
    cross join {{ queries.settings }}
    where label = {{ metric }}

  best_baseline: select model, name from {{ queries.ranked }} where kind = 'popularity' order by place limit 1

  # A score has an interval only where its table has one.
  chosen_scores: |
    with scores as (
        select * exclude (cohort, kind), 'All cases' as slice from leaderboard where cohort = 'all'
        union all by name
        select * from {{ queries.sliced }}
    )

    select
        scores.*,
        name,
        measure,
        cast(to_json(scores) ->> metric as double) as estimate,
        coalesce(cast(to_json(scores) ->> (metric || '_low') as double), if(is_primary, score_low, null)) as low,
        coalesce(cast(to_json(scores) ->> (metric || '_high') as double), if(is_primary, score_high, null)) as high
    from scores
    inner join {{ queries.choice }} using (k)
    inner join (select model, in_words as name from model_names) using (model)
    where slice = {{ slice }}

  scores: select name, measure, estimate, low, high, test_users from {{ queries.chosen_scores }} order by estimate desc, model

  # Each pair is stored once, so half of them are turned round.
  comparisons: |
    with both_ways as (
        select cohort, k, metric, model, baseline, difference, difference_low, difference_high, p_adjusted
        from model_comparisons
        union all
        select cohort, k, metric, baseline, model, -difference, -difference_high, -difference_low, p_adjusted
        from model_comparisons
    )

    select * from both_ways where cohort = 'all' and baseline = (select model from {{ queries.best_baseline }})

  margins: |
    with scores as (from {{ queries.chosen_scores }}),

    baseline as (select model, estimate from scores semi join {{ queries.best_baseline }} using (model))

    select
        name,
        'Difference in ' || scores.measure as measure,
        scores.estimate - baseline.estimate as estimate,
        case
            when slice = 'All cases' then comparisons.difference_low
            when is_primary and scores.model != baseline.model then scores.difference_low
        end as low,
        if(slice = 'All cases', comparisons.difference_high, scores.difference_high) as high
    from scores
    cross join baseline
    cross join {{ queries.choice }}
    left join {{ queries.comparisons }}
        on scores.model = comparisons.model and choice.k = comparisons.k and choice.metric = comparisons.metric
    order by scores.estimate desc, scores.model

  by_target: |
    select
        target_kind,
        in_words as name,
        measure,
        cast(to_json(repeat_accuracy) ->> metric as double) as estimate,
        max(estimate) over () as reach
    from repeat_accuracy
    inner join {{ queries.choice }} using (k)
    inner join model_names using (model)
    where cohort = 'all'

  new_items: select * from {{ queries.by_target }} where target_kind = 'new' order by estimate desc, name
  repeat_items: select * from {{ queries.by_target }} where target_kind = 'repeat' order by estimate desc, name

  standings: |
    select
        ranked.model,
        case
            when ranked.model = (select model from {{ queries.best_baseline }}) then 'best baseline'
            when claims.verdict = 'holds' then 'better'
            when claims.verdict = 'inconclusive' then 'can''t tell'
            when coalesce(verdicts.p_adjusted, comparisons.p_adjusted) < 0.05 and comparisons.difference < 0 then 'worse'
            else 'not better'
        end as standing,
        -- A verdict's p is corrected over fewer models than a comparison's.
        coalesce(verdicts.p_adjusted, comparisons.p_adjusted) as p
    from {{ queries.ranked }}
    cross join {{ queries.settings }}
    left join {{ queries.comparisons }}
        on ranked.model = comparisons.model and settings.k = comparisons.k and settings.metric = comparisons.metric
    left join verdicts on ranked.model = verdicts.model
    left join findings as claims on ranked.model = claims.model and claims.finding = 'beats_popularity'

  leaders: |
    select
        name, standing, if(p < 0.001, '< 0.001', format('{:.3f}', p)) as adjusted_p,
        ndcg, hit_rate, mrr, recall, precision_at_k, map_at_k, gain_over_most_pop, catalogue_coverage, novelty
    from {{ queries.chosen_scores }}
    inner join {{ queries.standings }} using (model)
    order by estimate desc, model

  incumbent: |
    select
        challengers.in_words as name,
        incumbents.in_words as incumbent,
        case
            when verdict = 'holds' then 'better'
            when verdict = 'inconclusive' then 'can''t tell'
            when p_adjusted < 0.05 and score < baseline_score then 'worse'
            else 'not better'
        end as standing,
        score,
        baseline_score,
        gain,
        folds_ahead || ' of ' || finished_folds as folds
    from incumbent_verdicts
    inner join model_names as challengers using (model)
    inner join model_names as incumbents on baseline = incumbents.model
    order by score desc, name

  worth: |
    select in_words as name, 'Share of the value, in lists of ' || k as measure, value_recall as estimate
    from leaderboard
    inner join {{ queries.choice }} using (k)
    inner join model_names using (model)
    where cohort = 'all' and value_recall is not null
    order by estimate desc, name

  by_fold: |
    select
        fold,
        '#' || fold || ', ' || if(
            max(starts_at) over () - min(starts_at) over () < interval 5 days,
            strftime(starts_at, '%-d %b %H:%M'),
            strftime(starts_at, '%-d %b %Y')
        ) as start,
        name,
        cast(to_json(fold_scores) ->> metric as double) as score
    from fold_scores
    inner join folds using (cohort, fold)
    inner join {{ queries.choice }} using (k)
    inner join {{ queries.contenders }} using (model)
    where cohort = 'all'
    order by fold, place

  windows: |
    select
        window_seconds,
        case
            when window_seconds < 3600 then format('{:.0f} min', window_seconds / 60)
            when window_seconds < 2 * 86400 then format('{:.0f} h', window_seconds / 3600)
            when window_seconds < 730 * 86400 then format('{:g} days', round(window_seconds / 86400, if(window_seconds < 10 * 86400, 1, 0)))
            else format('{:.1f} years', window_seconds / 86400 / 365)
        end as span,
        validation_score,
        is_chosen,
        (select in_words from model_names where model = 'tuned_pop') as name
    from popularity_windows
    where cohort = 'all' and validation_score is not null
    order by window_seconds

  chosen_window: select max(span) filter (is_chosen) as span from {{ queries.windows }}

  recent_builds: |
    select
        build_id,
        row_number() over (order by built_at, build_id) as number,
        '#' || number || ', ' || strftime(built_at, '%-d %b %Y') as build,
        built_at, log_rows, last_time, verdict
    from builds
    where name = (select log_name from {{ queries.settings }})
    qualify number > count(*) over () - 20

  by_build: |
    select
        number,
        build,
        name,
        weighted_avg(cast(to_json(score_history) ->> metric as double), test_users) as score
    from score_history
    inner join {{ queries.recent_builds }} using (build_id)
    inner join {{ queries.choice }} using (k)
    inner join {{ queries.contenders }} using (model)
    group by number, build, name, place
    order by number, place

  past_verdicts: |
    select
        build || strftime(built_at, ' at %H:%M') as built,
        log_rows,
        strftime(last_time, '%-d %b %Y at %H:%M') as last_row,
        verdict
    from {{ queries.recent_builds }}
    order by number desc

  # The report holds no user id, so the filter that drops a bot stays in the table.
  claims: |
    select
        concat_ws(
            ': ', in_words, upper(finding[1]) || replace(replace(finding[2:], '_', ' '), 'ost pop ', 'ost_pop ')
        ) as finding,
        case verdict when 'holds' then 'yes' when 'inconclusive' then 'can''t tell' else 'no' end as verdict,
        regexp_replace(message, '(?s)add this to recaudit_where: .*''[.]', 'see the filter in the table findings.') as message
    from findings
    left join model_names using (model)
    where findings.verdict != 'not_run'
    order by model is null, finding_order

  untested: select message from findings where verdict = 'not_run' order by finding_order

  own_lists: |
    select in_words as name, cases_without_list, short_lists, repeated_items, seen_items, unknown_items, unknown_users
    from list_checks
    inner join model_names using (model)
    order by model

  verdict_has: |
    with has as (
        select
            exists (from repeat_accuracy) as repeats,
            exists (from incumbent_verdicts) as incumbent,
            exists (from leaderboard where value_recall is not null) as worth,
            exists (from fold_scores where cohort = 'all' and fold > 1) as folds,
            (select count(validation_score) > 1 from popularity_windows where cohort = 'all') as windows,
            (select count(*) > 1 from {{ queries.recent_builds }}) as builds,
            exists (from findings where verdict = 'not_run') and {{ served }} as untested,
            exists (from list_checks) as own_lists
    )

    select *, not columns('(.*)') as "no_\1" from has

charts:
  scores:
    query: scores
    type: custom
    template: intervals
    title: "How well each model's list of {{ k }} foresaw what users picked next"
    subtitle: >-
      From 0 to 1, more is better. {{ queries.scores.rows[0].test_users | format('integer') }} users,
      {{ queries.settings.one.split }} split.
      {{ 'Bars are 95% intervals.' if queries.scores.rows[0].low is not none else 'It has no intervals.' }}

  margins:
    query: margins
    type: custom
    template: intervals
    options: {format: "+.4f", tick_format: "+~g"}
    title: A model beats popularity only if its bar is right of zero
    subtitle: >-
      Against {{ queries.best_baseline.one.name }}.
      {{ 'Bars are 95% intervals.' if queries.margins.rows | rejectattr('low', 'none') | list else 'These have no intervals.' }}

  new_items: &by_target
    query: new_items
    type: custom
    template: intervals
    options: {bars: true, reach: reach}
    title: How well each model finds items that are new to the user
    subtitle: Over all cases, with items that the user already had taken out of the lists.

  repeat_items:
    <<: *by_target
    query: repeat_items
    title: How well each model foresees repeats
    subtitle: Over all cases, on items that the user had picked before.

  leaders:
    query: leaders
    type: table
    title: "The leaderboard, best {{ queries.choice.one.measure }} first"
    subtitle: The verdict and its p go by {{ queries.judged_by.one.measure }} over all cases, against the best baseline.
    style:
      columns:
        name: {label: Model, width: 290}
        standing: &standing
          label: Verdict
          conditional:
            - {eq: better, font: {color: positive.text, weight: "600"}}
            - {eq: best baseline, font: {weight: "600"}}
        adjusted_p: {label: p, align: right, format: ".3f"}
        ndcg: {label: NDCG, format: ".4f"}
        hit_rate: {label: Hit rate, format: ".4f"}
        mrr: {label: MRR, format: ".4f"}
        recall: {label: Recall, format: ".4f"}
        precision_at_k: {label: Precision, format: ".4f"}
        map_at_k: {label: MAP, format: ".4f"}
        gain_over_most_pop: {label: Gain over all-time, format: "+.0%"}
        catalogue_coverage: {label: Items ever listed, format: percent}
        novelty: {label: Novelty in bits, format: ".1f"}

  incumbent:
    query: incumbent
    visible: {query: verdict_has, column: incumbent}
    type: table
    title: Whether your models beat the one in production
    subtitle: By {{ queries.judged_by.one.measure }} over all cases.
    style:
      columns:
        name: {label: Model}
        incumbent: {label: In production}
        standing: *standing
        score: {label: Its score, format: ".4f"}
        baseline_score: {label: Score in production, format: ".4f"}
        gain: {label: Gain, format: "+.0%"}
        folds: {label: Folds ahead, align: right}

  worth:
    query: worth
    visible: {query: verdict_has, column: worth}
    type: custom
    template: intervals
    options: {bars: true, format: ".1%", tick_format: "~%"}
    title: How much of the value that users picked each model had listed
    subtitle: Over all cases. This is what a model foresaw, not what it would have added.

  by_fold:
    query: by_fold
    visible: {query: verdict_has, column: folds}
    type: line
    title: Whether a lead holds from fold to fold
    subtitle: "{{ queries.choice.one.measure }} of the two best baselines and up to five other models, over all cases."
    x: start
    y: score
    color: name
    sort: {by: fold, order: asc}
    x_label: Fold, and its start
    y_label: Score
    height: 420
    style: &scored {axis_y: {labels: {format: ".3f"}, scale: {continuous: {zero: true}}}}

  windows:
    query: windows
    visible: {query: verdict_has, column: windows}
    type: line
    title: How far back a bestseller list should look
    subtitle: >-
      {{ queries.judged_by.one.measure }} on the rows just before the test period. The best, and so the one used, is
      {{ queries.chosen_window.one.span }}.
    x: span
    y: validation_score
    color: name
    sort: {by: window_seconds, order: asc}
    x_label: Bestsellers of the last
    y_label: Score
    height: 420
    style: {<<: *scored, key: {visible: false}}

  by_build:
    query: by_build
    visible: {query: verdict_has, column: builds}
    type: line
    title: How scores have moved from build to build
    subtitle: >-
      {{ queries.choice.one.measure }} of the same models, averaged over each build's folds and weighted by users. Rows,
      settings and windows can differ between builds.
    x: build
    y: score
    color: name
    sort: {by: number, order: asc}
    x_label: Build of this log
    y_label: Score
    height: 420
    style: *scored

  past_verdicts:
    query: past_verdicts
    visible: {query: verdict_has, column: builds}
    type: table
    title: What the latest builds of this log found
    style:
      columns:
        built: {label: Build, width: 190}
        log_rows: {label: Rows, format: integer, width: 100}
        last_row: {label: Last row, width: 170}
        verdict: {label: Verdict}

  claims:
    query: claims
    type: table
    title: Which claims hold on this log
    style:
      columns:
        finding: {label: Claim, width: 260}
        verdict:
          label: Holds
          width: 90
          conditional:
            - {eq: "yes", font: {weight: "600"}}
            - {eq: "can't tell", font: {color: warning.text}}
        message: {label: Evidence}

  untested:
    query: untested
    visible: {query: verdict_has, column: untested}
    type: table
    title: Claims that this build did not test
    subtitle: "Each var is an option of recaudit build: recaudit_experiments is --experiments."
    style: {header: {visible: false}}

  own_lists:
    query: own_lists
    visible: {query: verdict_has, column: own_lists}
    type: table
    title: What was missing from your own lists, or left out of them
    style:
      column_defaults: {format: integer}
      columns:
        name: {label: Model}
        cases_without_list: {label: Cases without a list}
        short_lists: {label: Short lists}
        repeated_items: {label: Repeated items}
        seen_items: {label: Seen items}
        unknown_items: {label: Unknown items}
        unknown_users: {label: Users with no case}

rows:
  - cols: [scores, margins]
  - {visible: {query: verdict_has, column: repeats}, cols: [new_items, repeat_items]}
  - leaders
  - incumbent
  - worth
  - by_fold
  - visible: {query: verdict_has, column: no_folds}
    text: "To see scores fold by fold: `recaudit build YOUR_LOG --split backtest --folds 5`"
  - windows
  - visible: {query: verdict_has, column: no_windows}
    text: >
      To see how far back a bestseller list should look: `recaudit build YOUR_LOG --split backtest`, with `tuned_pop` among
      the baselines and no `--tuned-window`
  - by_build
  - past_verdicts
  - visible: {query: verdict_has, column: no_builds}
    text: "To see scores from build to build, run `recaudit build YOUR_LOG` again as the log grows, with the same `--db` and `--name`."
  - claims
  - untested
  - own_lists
  - visible: {query: verdict_has, column: no_own_lists}
    text: "To see your own model here: `recaudit build YOUR_LOG --model mine=my_file.py:MyModel`"
  - visible: {query: verdict_has, column: no_incumbent}
    text: "To judge it against the model in production: `recaudit build YOUR_LOG --model old=old.py:Old --model new=new.py:New --incumbent old`"
  - visible: {query: verdict_has, column: no_worth}
    text: "To see scores in money: `recaudit build YOUR_LOG --value 'quantity * price'`"
  - visible: {query: verdict_has, column: no_repeats}
    text: "To see new items against repeats: `recaudit build YOUR_LOG --repeats keep`"
