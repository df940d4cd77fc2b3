title: "Popularity: what is popular depends on when you ask"

queries:
  # The shortest step of the calendar of which at most 40 have rows, so that a stray time adds one step and no more.
  leader_step: |
    with steps (words, step, per_day) as (
        values
            ('hour', interval 1 hour, 24),
            ('six hours', interval 6 hours, 4),
            ('day', interval 1 day, 1),
            ('week', interval 7 days, 1),
            ('month', interval 1 month, 1),
            ('quarter', interval 3 months, 1),
            ('year', interval 1 year, 1)
    )

    select words, cast(step as text) as step
    from steps
    cross join daily_timeline
    group by words, step, per_day
    having count(distinct time_bucket(step, cast(day as timestamp))) * per_day <= 40 or words = 'year'
    order by steps.step
    limit 1

  reigns: |
    with plan as (select cast(step as interval) as step from {{ queries.leader_step }}),

    counts as (
        select time_bucket(step, occurred_at) as starts_at, item_id, count(*) as picks
        from splits
        cross join plan
        group by all
    ),

    calendar as (
        select
            starts_at,
            row_number() over (order by starts_at) - 1 as place,
            case
                when step < interval 1 day then strftime(starts_at, '%-d %b %H:%M')
                when step < interval 1 month then strftime(starts_at, '%-d %b %Y')
                when step < interval 1 year then strftime(starts_at, '%b %Y')
                else strftime(starts_at, '%Y')
            end as tick,
            case
                when step < interval 1 day then strftime(starts_at, '%-d %b %Y %H:%M') || strftime(starts_at + step, ' to %H:%M')
                when step = interval 1 day then tick
                else strftime(starts_at, '%-d %b %Y') || strftime(starts_at + step - interval 1 day, ' to %-d %b %Y')
            end as dates
        from (select distinct starts_at from counts)
        cross join plan
    ),

    shares as (
        select
            *,
            picks / sum(picks) over (partition by place) as share,
            row_number() over (partition by place order by picks desc, item_id) = 1 as led
        from counts
        inner join calendar using (starts_at)
    ),

    leaders as (
        select *, picks / max(picks) over (partition by place) as height
        from shares
        where item_id in (select item_id from shares where led)
    )

    select
        coalesce(any_value(title), 'item ' || item_id) as item,
        list({
            'place': place, 'height': height, 'led': led,
            'words': format('{}: {:,} rows, {:.1f}% of all{}', dates, picks, 100 * share, if(led, ', the most', ''))
        } order by place) as steps,
        (select count(*) from calendar) as places,
        (select list({'place': place, 'words': tick} order by place) from calendar) as ticks
    from leaders
    left join item_titles using (item_id)
    group by item_id
    order by min(place) filter (led)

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
    select name, 'Share of listed items' as measure, coalesce(future_item_share, 0) as estimate
    from future_item_leakage
    inner join {{ queries.ranked }} using (model)
    where cohort = 'all'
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

  crowd: |
    select activity_group, rows_per_user, series, share
    from {{ queries.groups }} unpivot (share for series in (popular_share as 'This log', chance_share as 'By chance'))
    order by activity_group, series desc

  group_accuracy: |
    select activity_group, rows_per_user, name, hit_rate
    from activity_accuracy
    inner join {{ queries.contenders }} using (model, k)
    inner join {{ queries.groups }} using (activity_group)
    order by activity_group, place

  # A table would print a bare id, or a title such as 1917, as a rounded number.
  trending: |
    select rank, coalesce(in_words, model) as name, coalesce(title || ' [' || item_id || ']', 'item ' || item_id) as item
    from trending_items
    left join model_names using (model)
    where rank <= 10 and model != 'as_of_pop'
    order by rank, model = 'most_pop', model desc

  popularity_has: |
    with has as (
        select
            exists (from activity_groups) as groups,
            exists (from future_item_leakage where cohort = 'all' and future_item_share > 0)
            or (select split != 'backtest' from {{ queries.settings }}) as future_items
    )

    select *, not columns('(.*)') as "no_\1" from has

charts:
  reigns:
    query: reigns
    type: custom
    template: reigns
    title: How long a leader stays on top
    subtitle: >-
      Every item that had the most rows in some {{ queries.leader_step.one.words }}, dark where it did. A bar's height is
      its rows beside the leader's. Steps without a row are skipped.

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
    visible: {query: popularity_has, column: future_items}
    type: custom
    template: intervals
    options: {bars: true, format: ".1%", tick_format: "~%"}
    title: Which models list items that did not exist yet
    subtitle: Anything above zero means that the model has seen the future.

  crowd_cells:
    query: crowd_cells
    type: heatmap
    title: If light users follow the crowd, the top left is dark
    subtitle: "Popular is the top {{ queries.settings.one.popular_top }} of the day's recent bestsellers. Colour is the share of a column's users."
    x: rows_per_user
    y: popular_rows
    color: share_of_group
    field_labels: {share_of_group: Share of the group}
    x_label: Rows per user
    y_label: Share of the user's rows that are popular
    height: 400
    style:
      color: {gradient: {palette: ["#f3f5f7", "#22303c"]}}
      key: {legend: {position: {edge: right}}}
      axis_x: {labels: {angle: -45}}

  crowd:
    query: crowd
    type: line
    title: How far above chance each group picks popular items
    x: rows_per_user
    y: share
    color: series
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
    height: 300
    style:
      orientation: vertical
      axis_y: {position: left}
      marks: {bar: {labels: {visible: true, format: integer, position: above}}}

  group_accuracy:
    query: group_accuracy
    type: line
    title: Whether light or heavy users are easier to predict
    subtitle: "How often a list of {{ queries.settings.one.k }} held a pick, for the two best baselines and up to five other models."
    x: rows_per_user
    y: hit_rate
    color: name
    sort: {by: activity_group, order: asc}
    x_label: Rows per user
    y_label: Hit rate
    height: 480
    style:
      key: {legend: {columns: 1}}
      axis_y: {labels: {format: ".1~%"}}

  trending:
    query: trending
    type: table
    title: What is trending at the end of the log, beside the all-time bestsellers
    rows: [rank]
    columns: [name]
    values: [item]
    style: {columns: {rank: {label: Rank, width: 60}}}

rows:
  - reigns
  - arrivals
  - future_items
  - visible: {query: popularity_has, column: no_future_items}
    text: >
      No model listed an item before its first row. To see how many do under a split that lets them see the future:
      `recaudit build YOUR_LOG --split leave_last_out`
  - visible: {query: popularity_has, column: groups}
    rows:
      - cols: [crowd_cells, crowd]
      - cols: [group_sizes, group_accuracy]
  - visible: {query: popularity_has, column: no_groups}
    text: "No user starts late enough to be grouped by activity. To group them all: `recaudit build YOUR_LOG --activity-from 1970-01-01`"
  - trending
