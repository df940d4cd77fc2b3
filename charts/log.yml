title: "The log: does it measure what you think it does?"

queries:
  funnel: |
    with outcomes as (
        select
            step_order,
            map {
                'bad_rows': 'Unreadable', 'missing_fields': 'No user, item or time', 'where': 'Failed the where filter',
                'min_rating': 'Rated too low', 'user_window': 'User outside the window', 'repeats': 'A repeat',
                'minimum_counts': 'User or item too rare'
            }[step] as outcome,
            removed as rows
        from input_funnel
        where step != 'read'
        union all
        select max(step_order) + 1, 'Kept', min(interactions) from input_funnel
    )

    select outcome, rows, rows / sum(rows) over () as share from outcomes order by step_order

  bursts: |
    select measure, share
    from burstiness
    unpivot (share for measure in (
        single_day_share as 'Users active on one day',
        five_day_span_share as 'Users done within five days',
        five_active_days_share as 'Users active on at most five days',
        tied_share as 'Rows that share an instant'
    ))
    where cohort = 'all'

  # Ids are left out, since the report is meant to be passed on.
  histories: |
    with examples as (
        select user_id, quarter
        from (
            select user_id, history_rows, ntile(4) over (order by history_rows, user_id) as quarter
            from (select user_id, max(history_rows) as history_rows from test_cases group by user_id)
        )
        qualify
            row_number() over (partition by quarter order by history_rows, user_id)
            = (count(*) over (partition by quarter) + 1) // 2
    )

    select
        'User ' || chr(64 + cast(quarter as int)) as user,
        user_position,
        epoch(occurred_at - lag(occurred_at) over (partition by user_id order by user_position)) as seconds
    from splits
    inner join examples using (user_id)
    qualify user_position <= 100 and seconds is not null
    order by quarter, user_position

  stages: |
    select *, first_position || '–' || last_position as rows
    from receptive_fields
    where users > 0
    order by cohort = 'all' desc, cohort, stage

  stage_pools: |
    select stage, rows, users, series, pool
    from (select *, cast(items as double) as real_items from {{ queries.stages }} where cohort = 'all')
        unpivot (pool for series in (real_items as 'This log', random_order_items as 'By chance'))
    order by stage, series desc

  stage_overlaps: |
    select stage, rows, series, overlap
    from {{ queries.stages }} unpivot (overlap for series in (iou_with_previous as 'This log', random_order_iou as 'By chance'))
    where cohort = 'all' and stage > 1
    order by stage, series desc

  cohort_stages: |
    select
        if(cohort = 'all', 'All users', 'Last seen in ' || cohort) as who,
        users,
        'Rows ' || rows as stage,
        format('{:,} items', items) || coalesce(format(' ({:.0f}%)', 100 * iou_with_previous), '') as items
    from {{ queries.stages }}
    order by cohort = 'all' desc, cohort, stages.stage

  # As shares, since the whole log's counts would dwarf each year's.
  pools: |
    select replace(cohort, 'all', 'All') as year, series, items / all_items as share
    from candidate_pools unpivot (items for series in (first_items as 'First stage', last_items as 'Last stage'))
    order by cohort = 'all', cohort, series

  genres: |
    select replace(cohort, 'all', 'All') as year, series, share
    from genre_consistency unpivot (share for series in (
        first_share as 'First stage', last_share as 'Last stage', stranger_share as 'Last stage, by chance'
    ))
    where users > 0
    order by cohort = 'all', cohort, series

  cohorts: |
    select
        if(cohort = 'all', 'All users', 'Last seen in ' || cohort) as who,
        summary.users, items, interactions, median_per_user, mean_per_user, mean_per_item,
        single_day_share, five_day_span_share, tied_share
    from dataset_summary as summary
    inner join burstiness using (cohort)
    order by cohort = 'all' desc, cohort

  log_has: |
    select
        exists (from receptive_fields where users > 0) as stages,
        not exists (from receptive_fields where users > 0) as no_stages,
        exists (from genre_consistency where users > 0) as genres,
        not exists (from genre_consistency where users > 0) as no_genres

charts:
  funnel:
    query: funnel
    type: table
    title: How many input rows were left out, and why
    style:
      columns:
        outcome: {label: What became of them}
        rows: {label: Rows, format: integer}
        share: {label: Share of the input, format: percent}

  bursts:
    query: bursts
    type: bar
    title: Long bars mean that a history is one sitting
    x: measure
    y: share
    x_label: Measure
    y_label: Share
    height: 320
    style:
      orientation: horizontal
      axis_y: {labels: {format: percent_whole}}
      marks: {bar: {labels: {visible: true, format: percent, position: above}}}

  histories:
    query: histories
    type: scatter
    title: Low points are rows of one sitting, and high ones are returns
    subtitle: Four tested users, from a short history to a long one, up to row 100. The gap is the time since the row before.
    x: user_position
    y: seconds
    multiples: {rows: user}
    x_label: Row of the history
    y_label: Gap
    height: 520
    style:
      axis_y:
        scale: {continuous: {type: symlog}, values: [0, 60, 86400, 31536000]}
        labels:
          expr: >-
            {'0': '0', '60': 'a minute', '86400': 'a day', '31536000': 'a year'}[datum.value]

  stage_pools:
    query: stage_pools
    type: line
    title: A point below chance means that users pick from fewer items
    subtitle: >-
      Over the {{ queries.stage_pools.rows[0].users | format('integer') }} users with rows in every stage. Chance is the same rows
      in random order.
    x: rows
    y: pool
    color: series
    sort: {by: stage, order: asc}
    x_label: Rows of a history
    y_label: Distinct items
    height: 320
    style:
      axis_y: {scale: {continuous: {zero: true}}}

  stage_overlaps:
    query: stage_overlaps
    type: line
    title: A point below chance means that the pool of items shifts
    subtitle: Of the items in a stage or the one before, the share that is in both.
    x: rows
    y: overlap
    color: series
    sort: {by: stage, order: asc}
    x_label: Rows of a history
    y_label: Items shared with the stage before
    height: 320
    style:
      axis_y: {labels: {format: percent_whole}, scale: {continuous: {zero: true}}}

  cohort_stages:
    query: cohort_stages
    type: table
    title: Whether the pool of items grows along a history, year by year
    subtitle: Distinct items, and in brackets the overlap with the stage before.
    rows: [who, users]
    columns: [stage]
    values: [items]
    style: {columns: {who: {label: Cohort, align: left}, users: {label: Users, format: integer}}}

  pools:
    query: pools
    type: bar
    title: Whether users start from fewer items than they end with
    subtitle: "Of all the items that a year's users picked, the share in their first and in their last {{ queries.settings.one.stage_size }} rows."
    x: year
    y: share
    color: series
    x_label: Year of the user's last row
    y_label: Share of their items
    height: 340
    style: &by_year {orientation: vertical, stack: none, overlap: none, axis_y: {position: left, labels: {format: percent_whole}}}

  genres:
    query: genres
    visible: {query: log_has, column: genres}
    type: bar
    title: Whether users keep to the genres that they start in
    subtitle: "Each user's top {{ queries.settings.one.top_genres }} genres come from their first {{ queries.settings.one.stage_size }} rows. Chance is another user's genres."
    x: year
    y: share
    color: series
    x_label: Year of the user's last row
    y_label: Rows in the top genres
    height: 340
    style: *by_year

  cohorts:
    query: cohorts
    type: table
    title: How large and how bursty the log is, year by year
    style:
      columns:
        who: {label: Cohort}
        users: {label: Users, format: integer}
        items: {label: Items, format: integer}
        interactions: {label: Rows, format: integer}
        median_per_user: {label: Median rows per user, format: ",.1f"}
        mean_per_user: {label: Mean rows per user, format: ",.1f"}
        mean_per_item: {label: Mean rows per item, format: ",.1f"}
        single_day_share: {label: Users active on one day, format: percent}
        five_day_span_share: {label: Users done within five days, format: percent}
        tied_share: {label: Rows that share an instant, format: percent}

rows:
  - cols: [funnel, bursts]
  - histories
  - visible: {query: log_has, column: stages}
    rows:
      - cols: [stage_pools, stage_overlaps]
      - cohort_stages
  - visible: {query: log_has, column: no_stages}
    text: "No user has rows enough to compare stages. For shorter ones: `recaudit build YOUR_LOG --stage-size 3 --stages 3`"
  - pools
  - genres
  - visible: {query: log_has, column: no_genres}
    text: >
      To see whether users keep to their genres: `recaudit build YOUR_LOG --items CATALOGUE_WITH_GENRES`. It needs users with
      two stages of rows.
  - cohorts
