# It shows ids, so it is no part of the report. A table would print a bare id, or a title such as 1917, as a number.
title: "One user: what each model listed, and what they picked"

variables:
  user: {input: text, label: User id, placeholder: type an id}
  moment: {input: select, label: Case, options: {query: moments}}

queries:
  # Until an id is typed, the user with the most cases.
  asked: |
    select coalesce(
        nullif(trim(cast({{ user }} as text)), ''),
        (select user_id from test_cases group by user_id order by count(*) desc, user_id limit 1)
    ) as user_id

  user_rows: |
    select user_position, occurred_at, part, item_id, coalesce(title || ' [' || item_id || ']', 'item ' || item_id) as item
    from splits
    left join item_titles using (item_id)
    where user_id = (select user_id from {{ queries.asked }})

  cases: |
    select
        *,
        row_number() over (order by as_of, history_rows) as number,
        'Case ' || number || ', ' || strftime(as_of, '%-d %b %Y %H:%M') as moment,
        (select split = 'backtest' from {{ queries.settings }}) as is_replayed
    from test_cases
    where user_id = (select user_id from {{ queries.asked }})

  moments: select moment from {{ queries.cases }} order by number desc

  # In a backtest a case's picks follow its history. Under the other splits a user has one case.
  picks: |
    select moment, item_id, item, min(user_position) as user_position
    from {{ queries.cases }}
    cross join {{ queries.user_rows }}
    where if(is_replayed, user_position between history_rows + 1 and history_rows + targets, part = 'test')
    group by all

  listed: |
    select
        cases.moment,
        lists.model,
        lists.rank,
        coalesce(title, 'item ' || lists.item_id) as item,
        picks.item_id is not null as is_hit
    from (from recommendations where cohort = 'all' and user_id = (select user_id from {{ queries.asked }})) as lists
    inner join {{ queries.cases }} on lists.case_id is not distinct from cases.case_id
    left join item_titles on lists.item_id = item_titles.item_id
    left join {{ queries.picks }} on cases.moment = picks.moment and lists.item_id = picks.item_id

  who: |
    with counts as (
        select (select count(*) from {{ queries.user_rows }}) as all_rows, (select count(*) from {{ queries.cases }}) as cases
    )

    select 'User ' || user_id || case
        when all_rows = 0 then ' is not in the log, or was left out by a filter.'
        else format(' has {:,} row{} and ', all_rows, if(all_rows = 1, '', 's')) || case cases
            when 0 then 'was not tested, so no model made a list.'
            else format('{:,} case{}.', cases, if(cases = 1, '', 's'))
        end
    end as sentence
    from {{ queries.asked }}
    cross join counts

  picked: |
    select string_agg(item, ' · ' order by user_position) as items from {{ queries.picks }} where moment = {{ moment }}

  lists: |
    select
        name,
        coalesce('at ' || string_agg(rank, ', ' order by rank) filter (is_hit), 'none') as hits,
        coalesce(string_agg(if(is_hit, '✓ ', '') || rank || '. ' || item, ' · ' order by rank), 'no list') as list
    from {{ queries.ranked }}
    left join (from {{ queries.listed }} where moment = {{ moment }}) using (model)
    group by name, place
    order by place

  every_case: |
    with chosen as (
        select moment, count(*) as items, array_to_string(list(item order by user_position)[:5], ' · ') as named
        from {{ queries.picks }}
        group by moment
    ),

    hits as (select moment, count(distinct model) filter (is_hit) as models from {{ queries.listed }} group by moment)

    select
        moment, user_id, history_rows,
        named || if(items > 5, format(' and {:,} more', items - 5), '') as picked,
        coalesce(models, 0) as models
    from {{ queries.cases }}
    left join chosen using (moment)
    left join hits using (moment)
    order by number desc

  history: |
    select
        user_position,
        strftime(occurred_at, '%-d %b %Y at %H:%M:%S') as time,
        item,
        case
            when cases.moment is null then null
            when picks.item_id is not null and part = 'test' and user_position >= first_pick
                and (not is_replayed or user_position <= history_rows + targets) then 'picked'
            when if(is_replayed, user_position <= history_rows, part in ('train', 'validation')) then 'known to the models'
            else 'hidden from the models'
        end as role
    from {{ queries.user_rows }}
    left join (from {{ queries.cases }} where moment = {{ moment }}) as cases on true
    left join (select item_id, user_position as first_pick from {{ queries.picks }} where moment = {{ moment }}) as picks
        using (item_id)
    order by user_position desc

  user_has: select exists (from {{ queries.user_rows }}) as history, exists (from {{ queries.cases }}) as cases

charts:
  who:
    query: who
    type: table
    style: &sentence {header: {visible: false}, column_defaults: {font: {weight: "600"}}}

  picked:
    query: picked
    visible: {query: user_has, column: cases}
    type: table
    title: What the user picked in this case
    style: *sentence

  lists:
    query: lists
    visible: {query: user_has, column: cases}
    type: table
    title: What each model had listed
    subtitle: A tick marks an item that the user picked.
    style:
      columns:
        name: {label: Model, width: 230}
        hits: {label: Hits, width: 100, conditional: [{ne: none, font: {color: positive.text, weight: "600"}}]}
        list: {label: List}

  every_case:
    query: every_case
    visible: {query: user_has, column: cases}
    type: table
    title: Every case of this user
    subtitle: Click one to see its lists.
    style:
      pagination: {enabled: true, page_rows: 10, mode: pages}
      columns:
        moment: {label: Case, width: 220, link: "?user={{ user_id }}&moment={{ moment }}"}
        user_id: {visible: false}
        history_rows: {label: Rows known, format: integer, width: 110}
        picked: {label: Picked}
        models: {label: Models with a hit, format: integer, width: 140}

  history:
    query: history
    visible: {query: user_has, column: history}
    type: table
    title: The user's history, latest first
    style:
      pagination: {enabled: true, page_rows: 25, mode: pages}
      columns:
        user_position: {label: Row, format: integer, width: 70}
        time: {label: Time (UTC), width: 200}
        item: {label: Item}
        role: {label: In this case, width: 200}

rows:
  - who
  - picked
  - lists
  - every_case
  - history
