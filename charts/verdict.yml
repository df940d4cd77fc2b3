title: "Verdict: is any model better than what is popular right now?"
aliases: [/]

queries:
  # A copy in format 1 has no such table. A hidden row runs no query, so the board still opens.
  answer: |
    select upper(section[1]) || section[2:] as heading, sentence_without_ids as sentence from answer order by position

  hit_rates: |
    select model, hit_rate, hit_rate_low, hit_rate_high, place from {{ queries.drawn }} order by place

  best_baseline: |
    select model, format('{:,}', test_cases) as test_cases
    from {{ queries.drawn }}
    where kind = 'popularity'
    order by place
    limit 1

  # Each pair is stored once, so half of them are turned round.
  margins: |
    with both_ways as (
        select cohort, k, metric, model, baseline, difference, difference_low, difference_high, p_adjusted
        from model_comparisons
        union all
        select cohort, k, metric, baseline, model, -difference, -difference_high, -difference_low, p_adjusted
        from model_comparisons
    )

    select both_ways.*
    from both_ways
    semi join {{ queries.settings }} on both_ways.k = settings.k and both_ways.metric = settings.metric
    semi join {{ queries.best_baseline }} on both_ways.baseline = best_baseline.model
    where cohort = 'all'

  drawn_margins: |
    select
        model,
        coalesce(difference, 0) as difference,
        coalesce(difference_low, difference, 0) as difference_low,
        coalesce(difference_high, difference, 0) as difference_high,
        place
    from {{ queries.drawn }}
    left join {{ queries.margins }} using (model)
    order by place

  leaders: |
    select
        if(kind = 'own', 'yours: ' || model, model) as model,
        case
            when scores.model = (select model from {{ queries.best_baseline }}) then 'best baseline'
            when verdicts.verdict = 'holds' then 'better'
            when verdicts.verdict = 'inconclusive' then 'inconclusive, see below'
            when p_adjusted < 0.05 and difference < 0 then 'worse'
            else 'no clear difference'
        end as standing,
        -- A verdict's p is corrected over fewer models than a comparison's.
        coalesce(
            replace(nullif(regexp_extract(verdicts.message, '.*adjusted p ([^)]+)', 1), ''), 'below', '<'),
            if(p_adjusted < 0.001, '< 0.001', format('{:.3f}', p_adjusted))
        ) as adjusted_p,
        ndcg, hit_rate, mrr, recall, precision_at_k, map_at_k, gain_over_most_pop, catalogue_coverage, novelty
    from {{ queries.scores }}
    left join {{ queries.margins }} using (cohort, model)
    left join (from findings where finding = 'beats_popularity') as verdicts using (model)
    where cohort = 'all'
    order by place

  # The report holds no user id, so the filter that drops a bot stays in the table.
  claims: |
    select
        concat_ws(' ', model, replace(replace(finding, '_', ' '), 'most pop', 'most_pop')) as finding,
        replace(verdict, '_', ' ') as verdict,
        regexp_replace(message, '(?s)add this to recaudit_where: .*''[.]', 'see the filter in the table findings.') as message
    from findings
    order by findings.verdict = 'not_run', model is null, finding_order

  own_lists: |
    select 'yours: ' || model as model, cases_without_list, short_lists, repeated_items, seen_items, unknown_items, unknown_users
    from list_checks
    order by model

  repeats: |
    select model, target_kind || ' items' as targets, repeat_accuracy.hit_rate, place
    from repeat_accuracy
    inner join {{ queries.drawn }} using (cohort, model, k)
    order by place, target_kind

  verdict_has: |
    select
        exists (from duckdb_tables() where table_name = 'answer') as answer,
        exists (from list_checks) as own_lists,
        not exists (from list_checks) as no_own_lists,
        exists (from repeat_accuracy) as repeats

charts:
  answer:
    query: answer
    type: table
    title: The answer
    style:
      wrap: true
      header: {visible: false}
      columns:
        heading: {width: 110, font: {weight: "600"}}

  hit_rates:
    query: hit_rates
    type: bar
    title: How often a model's list holds what the user picked next
    subtitle: >-
      Lists of {{ queries.settings.one.k }}, {{ queries.best_baseline.one.test_cases }} test cases,
      {{ queries.settings.one.split }} split. Bars are 95% intervals.
    x: model
    y_start: hit_rate_low
    y: hit_rate_high
    color: model
    sort: {by: place, order: asc}
    x_label: Model
    y_label: Hit rate
    height: 380
    layers:
      - type: scatter
        y: hit_rate
        label: Hit rate
        style: &estimate {marks: {point: {color: dbt-grays.ink, fill: white, filled: false, size: 60, opacity: 1}}}
    style:
      orientation: horizontal
      overlap: full
      legend: {visible: false}
      marks: {bar: {band_width: 0.6, max_size: 18}}
      axis_y: {labels: {format: ".1~%"}}

  margins:
    query: drawn_margins
    type: bar
    title: "A model beats {{ queries.best_baseline.one.model }} only if its bar is right of zero"
    subtitle: >-
      {{ queries.settings.one.metric_name }}@{{ queries.settings.one.k }}, paired user by user. Bars are 95% intervals,
      before correction.
    x: model
    y_start: difference_low
    y: difference_high
    color: model
    sort: {by: place, order: asc}
    x_label: Model
    y_label: Difference from the best baseline
    height: 380
    layers: [{type: scatter, y: difference, label: Difference from the best baseline, style: *estimate}]
    style:
      orientation: horizontal
      overlap: full
      legend: {visible: false}
      marks: {bar: {band_width: 0.6, max_size: 18}}
      axis_y: {labels: {format: "+.3~f"}}

  leaders:
    query: leaders
    type: table
    title: "The leaderboard, best {{ queries.settings.one.metric_name }}@{{ queries.settings.one.k }} first"
    style:
      columns:
        model: {label: Model}
        standing: {label: Against the best baseline}
        adjusted_p: {label: Adjusted p, align: right}
        ndcg: {label: NDCG, format: ".4f"}
        hit_rate: {label: Hit rate, format: ".4f"}
        mrr: {label: MRR, format: ".4f"}
        recall: {label: Recall, format: ".4f"}
        precision_at_k: {label: Precision, format: ".4f"}
        map_at_k: {label: MAP, format: ".4f"}
        gain_over_most_pop: {label: Gain over most_pop, format: "+.0%"}
        catalogue_coverage: {label: Items listed, format: percent}
        novelty: {label: Novelty in bits, format: ".1f"}
    conditional_formatting:
      standing:
        when:
          - {eq: better, font: {color: positive.text, weight: "600"}}
          - {eq: best baseline, font: {weight: "600"}}

  claims:
    query: claims
    type: table
    title: Which claims hold on this log
    style:
      wrap: true
      columns:
        finding: {label: Claim, width: 230}
        verdict: {label: Verdict, width: 120}
        message: {label: Evidence}
    conditional_formatting:
      verdict:
        when:
          - {eq: holds, font: {weight: "600"}}
          - {eq: inconclusive, font: {color: warning.text}}
          - {eq: not run, font: {color: dbt-grays.muted}}

  repeats:
    query: repeats
    type: bar
    title: Whether a model finds new items, or only repeats old ones
    subtitle: "Lists of {{ queries.settings.one.k }}, scored against each kind of target alone."
    x: model
    y: hit_rate
    color: model
    multiples: {columns: targets}
    sort: {by: place, order: asc}
    x_label: Model
    y_label: Hit rate
    height: 320
    style:
      marks: {bar: {max_size: 18}}
      orientation: horizontal
      overlap: full
      legend: {visible: false}
      axis_y: {labels: {format: ".1~%"}}

  own_lists:
    query: own_lists
    type: table
    title: What was missing from your own lists, or left out of them
    style:
      column_defaults: {format: integer}
      columns:
        model: {label: Model}
        cases_without_list: {label: Cases without a list}
        short_lists: {label: Short lists}
        repeated_items: {label: Repeated items}
        seen_items: {label: Seen items}
        unknown_items: {label: Unknown items}
        unknown_users: {label: Users with no case}

rows:
  - visible: served
    text: "**Verdict** · [Popularity](/popularity/) · [The log](/log/) · [Experiments](/experiments/)"
  - {visible: {query: verdict_has, column: answer}, rows: [answer]}
  - text: >
      **{{ queries.origin.one.data }}**: {{ queries.origin.one.size }}, {{ queries.origin.one.span }}.
      Built {{ queries.origin.one.built }} UTC.
  - cols: [hit_rates, margins]
  - leaders
  - claims
  - {visible: {query: verdict_has, column: repeats}, rows: [repeats]}
  - {visible: {query: verdict_has, column: own_lists}, rows: [own_lists]}
  - visible: {query: verdict_has, column: no_own_lists}
    text: To see your own model here, run `recaudit export` and set `recaudit_recommendations` to its lists.
