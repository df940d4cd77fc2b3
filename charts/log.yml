title: "The log: does it measure what you think it does?"

queries:
  funnel: |
    select
        step_order,
        map {
            'read': 'Read', 'bad_rows': 'Without unreadable rows', 'missing_fields': 'Without incomplete rows',
            'where': 'After the where filter', 'min_rating': 'After the lowest rating', 'user_window': 'In the user window',
            'repeats': 'Without repeats', 'minimum_counts': 'After the minimum counts'
        }[step] as step,
        interactions
    from input_funnel
    order by step_order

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

  stage_pools: select * from {{ queries.stages }} where cohort = 'all' order by stage
  stage_overlaps: select * from {{ queries.stages }} where cohort = 'all' and stage > 1 order by stage

  cohort_stages: |
    select
        cohort,
        users,
        'Rows ' || rows as stage,
        format('{:,} items', items) || coalesce(format(' ({:.0f}%)', 100 * iou_with_previous), '') as items
    from {{ queries.stages }}
    order by cohort = 'all' desc, cohort, stages.stage

  pools: |
    select * from candidate_pools
    order by cohort = 'all', cohort

  genres: |
    select * from genre_consistency
    where users > 0
    order by cohort = 'all', cohort

  cohorts: |
    select
        cohort, summary.users, items, interactions, median_per_user, mean_per_user, mean_per_item,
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
    type: bar
    title: Where input rows were left out
    x: step
    y: interactions
    sort: {by: step_order, order: asc}
    x_label: Step
    y_label: Rows that remain
    height: 320
    style:
      orientation: horizontal
      marks: {bar: {labels: {visible: true, format: integer, position: above}}}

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
    type: line
    title: Low points are rows of one sitting, and high ones are returns
    subtitle: Four tested users, from a short history to a long one, up to row 100.
    x: user_position
    y: seconds
    color: user
    x_label: Row of the history
    y_label: Time since the row before
    height: 320
    style:
      legend: {values: [User A, User B, User C, User D]}
      axis_y:
        scale: {continuous: {type: symlog}, values: [0, 60, 3600, 86400, 2592000, 31536000]}
        labels:
          expr: >-
            {'0': '0', '60': 'a minute', '3600': 'an hour', '86400': 'a day',
            '2592000': 'a month', '31536000': 'a year'}[datum.value]

  stage_pools:
    query: stage_pools
    type: line
    title: A point below random order means a narrower pool
    subtitle: "The receptive field of the {{ queries.stage_pools.rows[0].users }} users with rows in every stage."
    x: rows
    y: [items, random_order_items]
    field_labels: {items: This log, random_order_items: Random order}
    sort: {by: stage, order: asc}
    x_label: Rows of a history
    y_label: Distinct items
    height: 320
    style:
      axis_y: {scale: {continuous: {zero: true}}}

  stage_overlaps:
    query: stage_overlaps
    type: line
    title: A point below random order means that the pool shifts
    subtitle: Intersection over union with the stage before.
    x: rows
    y: [iou_with_previous, random_order_iou]
    field_labels: {iou_with_previous: This log, random_order_iou: Random order}
    sort: {by: stage, order: asc}
    x_label: Rows of a history
    y_label: Items shared with the stage before
    height: 320
    style:
      axis_y: {labels: {format: percent_whole}, scale: {continuous: {zero: true}}}

  cohort_stages:
    query: cohort_stages
    type: table
    title: Whether the pool grows by stage in every cohort
    subtitle: Distinct items, and in brackets the overlap with the stage before.
    rows: [cohort, users]
    columns: [stage]
    values: [items]
    style: {columns: {cohort: {label: Cohort, align: left}, users: {label: Users, format: integer}}}

  pools:
    query: pools
    type: bar
    title: Whether users start from fewer items than they end with
    subtitle: "A stage is {{ queries.settings.one.stage_size }} rows. A cohort is the users whose last row is in that year."
    x: cohort
    y: [first_items, last_items, all_items]
    field_labels:
      first_items: First stage
      last_items: Last stage
      all_items: Whole history
    x_label: Cohort
    y_label: Distinct items
    height: 320
    style: {orientation: vertical, stack: none, axis_y: {position: left}}

  genres:
    query: genres
    type: bar
    title: Whether users keep to the genres that they start in
    subtitle: "Each user's top {{ queries.settings.one.top_genres }} genres come from their first {{ queries.settings.one.stage_size }} rows."
    x: cohort
    y: [first_share, last_share, stranger_share]
    field_labels:
      first_share: First stage
      last_share: Last stage
      stranger_share: Last stage, by another user's genres
    x_label: Cohort
    y_label: Rows in the top genres
    height: 320
    style:
      orientation: vertical
      stack: none
      axis_y: {position: left, labels: {format: percent_whole}}

  cohorts:
    query: cohorts
    type: table
    title: How large and how bursty each cohort is
    style:
      columns:
        cohort: {label: Cohort}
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
  - visible: served
    text: "[Verdict](/verdict/) · [Popularity](/popularity/) · **The log** · [Experiments](/experiments/)"
  - text: >
      **{{ queries.origin.one.data }}**: {{ queries.origin.one.size }}, {{ queries.origin.one.span }}.
      Built {{ queries.origin.one.built }} UTC.
  - cols: [funnel, bursts]
  - histories
  - visible: {query: log_has, column: stages}
    rows:
      - cols: [stage_pools, stage_overlaps]
      - cohort_stages
  - visible: {query: log_has, column: no_stages}
    text: No user has rows enough to compare stages. Lower `recaudit_stage_size` or `recaudit_stages`.
  - pools
  - {visible: {query: log_has, column: genres}, rows: [genres]}
  - visible: {query: log_has, column: no_genres}
    text: >
      To see whether users keep to their genres, set `recaudit_items` to a catalogue with genres. It needs users with
      twice `recaudit_stage_size` rows.
  - cohorts
