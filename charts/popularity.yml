title: "Popularity: what is popular depends on when you ask"

queries:
  # A period without a row is a zero, not a gap to draw across.
  leader_curves: |
    with leaders as (
        select item_id, any_value(title) as title, max(interactions) as peak
        from item_popularity
        group by item_id
        order by peak desc, item_id
        limit 6
    ),

    named as (
        select
            item_id,
            if(count(*) over (partition by title) = 1 and title is not null, title, concat_ws(' ', item_id, title)) as item
        from leaders
    )

    select periods.period, named.item, coalesce(curves.interactions, 0) as interactions
    from named
    cross join (select distinct period from item_popularity) as periods
    left join item_popularity as curves on named.item_id = curves.item_id and periods.period = curves.period
    order by periods.period, named.item

  timeline_step: |
    select case when max(day) - min(day) > 730 then 'month' when max(day) - min(day) > 120 then 'week' else 'day' end as step
    from daily_timeline

  arrivals: |
    select
        cast(date_trunc(step, day) as date) as start,
        sum(items_released) as items_released,
        sum(users_leaving) as users_leaving
    from daily_timeline, {{ queries.timeline_step }}
    group by start
    order by start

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

  trending: |
    select rank, model, coalesce(title, item_id) as item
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
    subtitle: "The six leaders with the highest peaks. A period is {{ queries.settings.one.period }}."
    x: period
    y: interactions
    color: item
    x_label: Start of the period
    y_label: Rows per period
    height: 360
    style:
      axis_x: {ticks: {count: 8}, labels: {format: date_short}}
      marks: {point: {size: 0}}

  arrivals:
    query: arrivals
    type: line
    title: Users who leave early never saw the items released later
    subtitle: "Per {{ queries.timeline_step.one.step }}. An item is released at its first row, and a user leaves at their last."
    x: start
    y: [items_released, users_leaving]
    field_labels: {items_released: Items released, users_leaving: Users leaving}
    x_label: Date
    y_label: Items or users
    height: 360

  future_items:
    query: future_items
    type: bar
    title: Which models list items that did not exist yet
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
      axis_y: {labels: {format: percent_whole}}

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
