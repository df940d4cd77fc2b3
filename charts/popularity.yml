title: "Popularity: what is popular depends on when you ask"

queries:
  # A long log is drawn in at most 60 steps. A period in which a leader has no row counts as a zero.
  leader_curves: |
    with periods as (
        select
            period,
            ntile(6) over (order by period) as era,
            (row_number() over (order by period) - 1) // cast(ceil(count(*) over () / 60) as int) as step
        from item_popularity
        group by period
    ),

    leaders as (
        select distinct item_id, coalesce(title || ' [' || item_id || ']', 'item ' || item_id) as item
        from item_popularity
        inner join periods using (period)
        group by era, item_id, title
        qualify row_number() over (partition by era order by sum(interactions) desc, item_id) = 1
    )

    select min(periods.period) as period, leaders.item, avg(coalesce(curves.interactions, 0)) as interactions
    from leaders
    cross join periods
    left join item_popularity as curves on leaders.item_id = curves.item_id and periods.period = curves.period
    group by periods.step, leaders.item
    order by periods.step, leaders.item

  timeline_step: |
    select case when days > 2500 then 'quarter' when days > 730 then 'month' when days > 120 then 'week' else 'day' end as step
    from (select max(day) - min(day) as days from daily_timeline)

  arrivals: |
    select cast(date_trunc(step, day) as date) as start, event, sum(events) as events
    from daily_timeline unpivot (events for event in (items_released as 'Items released', users_leaving as 'Users leaving'))
    cross join {{ queries.timeline_step }}
    group by start, event
    order by start, event

  future_items: |
    select model, coalesce(future_item_share, 0) as future_item_share, place
    from future_item_leakage
    inner join {{ queries.drawn }} using (cohort, model)
    order by place

  groups: |
    select *, if(min_rows = max_rows, cast(min_rows as text), min_rows || '–' || max_rows) as rows_per_user
    from activity_groups
    order by activity_group

  crowd_cells: |
    select
        groups.activity_group,
        groups.rows_per_user,
        (10 * tenth - 10) || '–' || 10 * tenth || '%' as popular_rows,
        coalesce(cells.users, 0) / groups.users as share_of_group,
        coalesce(cells.users, 0) as users
    from {{ queries.groups }}
    cross join range(1, 11) as tenths (tenth)
    left join activity_heatmap as cells
        on groups.activity_group = cells.activity_group and tenths.tenth = cells.popular_share_tenth
    order by groups.activity_group, tenth desc

  group_accuracy: |
    select activity_group, rows_per_user, model, activity_accuracy.hit_rate
    from activity_accuracy
    semi join {{ queries.drawn }} using (model, k)
    inner join {{ queries.groups }} using (activity_group)
    order by activity_group, model

  # A table would print a bare id, or a title such as 1917, as a rounded number.
  trending: |
    select rank, model, coalesce(title || ' [' || item_id || ']', 'item ' || item_id) as item
    from trending_items
    where rank <= 10 and model != 'as_of_pop'
    order by rank, model = 'most_pop', model desc

  popularity_has: |
    select
        exists (from activity_groups) as groups,
        not exists (from activity_groups) as no_groups

charts:
  leader_curves:
    query: leader_curves
    type: line
    title: How long a leader stays on top
    subtitle: "The leader of each sixth of the log. A period is {{ queries.settings.one.period }}."
    x: period
    y: interactions
    color: item
    x_label: Date
    y_label: Mean rows per period
    height: 360
    style:
      axis_x:
        time_unit: none
        ticks: {count: 6}
        labels: {angle: 0, expr: "utcFormat(datum.value, utchours(datum.value) ? '%H:%M' : '%-d %b %Y')"}
      marks: {point: {size: 0}}

  arrivals:
    query: arrivals
    type: line
    title: Users who leave early never saw the items released later
    subtitle: "Per {{ queries.timeline_step.one.step }}. An item is released at its first row, and a user leaves at their last."
    x: start
    y: events
    multiples: {rows: event, scale: independent}
    x_label: Date
    y_label: Count
    height: 360

  future_items:
    query: future_items
    type: bar
    title: Which models list items that did not exist yet
    subtitle: Anything above zero means that the model has seen the future.
    x: model
    y: future_item_share
    color: model
    sort: {by: place, order: asc}
    x_label: Model
    y_label: Listed items released after the test case
    height: 360
    style:
      orientation: horizontal
      overlap: full
      legend: {visible: false}
      axis_y: {labels: {format: ".1~%"}}
      marks: {bar: {max_size: 18, labels: {visible: true, format: percent, position: above, font: {color: dbt-grays.ink}}}}

  crowd_cells:
    query: crowd_cells
    type: heatmap
    title: If light users follow the crowd, the top left is dark
    subtitle: "Popular is the top {{ queries.settings.one.popular_top }} by decay_pop on the day. Colour is the share of a column's users."
    x: rows_per_user
    y: popular_rows
    color: share_of_group
    field_labels: {share_of_group: Share of the group}
    x_label: Rows per user
    y_label: Share of the user's rows that are popular
    height: 400

  crowd:
    query: groups
    type: line
    title: How far above chance each group picks popular items
    x: rows_per_user
    y: [popular_share, chance_share]
    field_labels: {popular_share: These users, chance_share: A blind pick}
    sort: {by: activity_group, order: asc}
    x_label: Rows per user
    y_label: Mean share of popular rows
    height: 400
    style:
      axis_y: {labels: {format: percent_whole}, scale: {continuous: {zero: true}}}

  group_sizes:
    query: groups
    type: bar
    title: "How many users each group has: small groups are noisy"
    x: rows_per_user
    y: users
    sort: {by: activity_group, order: asc}
    x_label: Rows per user
    y_label: Users
    height: 380
    style:
      orientation: vertical
      axis_y: {position: left}
      marks: {bar: {labels: {visible: true, format: integer, position: above}}}

  group_accuracy:
    query: group_accuracy
    type: line
    title: Whether light or heavy users are easier to predict
    subtitle: "Lists of {{ queries.settings.one.k }}."
    x: rows_per_user
    y: hit_rate
    color: model
    sort: {by: activity_group, order: asc}
    x_label: Rows per user
    y_label: Hit rate
    height: 380
    style:
      legend: {position: {edge: right}}
      axis_y: {labels: {format: ".1~%"}}

  trending:
    query: trending
    type: table
    title: What is trending at the end of the log, beside the all-time leaders of most_pop
    rows: [rank]
    columns: [model]
    values: [item]
    style: {columns: {rank: {label: Rank}}}

rows:
  - visible: served
    text: "[Verdict](/verdict/) · **Popularity** · [The log](/log/) · [Experiments](/experiments/)"
  - text: >
      **{{ queries.origin.one.data }}**: {{ queries.origin.one.size }}, {{ queries.origin.one.span }}.
      Built {{ queries.origin.one.built }} UTC.
  - leader_curves
  - cols: [arrivals, future_items]
  - visible: {query: popularity_has, column: groups}
    rows:
      - cols: [crowd_cells, crowd]
      - cols: [group_sizes, group_accuracy]
  - visible: {query: popularity_has, column: no_groups}
    text: No user starts late enough to be grouped by activity. Set `recaudit_activity_from` earlier, or leave it out.
  - trending
