{%- set groups = recaudit.setting('activity_groups') %}
{%- set from_us = recaudit.setting_us('activity_from') %}
{%- set leaders = ref('int_recaudit__tick_leaders') %}

with users as (
    select
        user_key,
        interactions
    from {{ ref('int_recaudit__users') }}
    {% if from_us is not none -%}
        where first_us >= {{ from_us }}
    {%- endif %}
),

extremes as (
    select
        min(interactions) as fewest,
        max(interactions) as most
    from users
),

tick_events as (
    select
        tick_key,
        count(*) as leaders,
        0 as releases
    from {{ leaders }}
    group by tick_key

    union all

    -- An item is out at the start of the tick after its first row.
    select
        {{ recaudit.tick_of('released_us') }} + 1 as tick_key,
        0 as leaders,
        count(*) as releases
    from {{ ref('int_recaudit__items') }}
    group by {{ recaudit.tick_of('released_us') }}
),

chances as (
    select
        tick_key,
        sum(leaders) / sum(sum(releases)) over (order by tick_key) as chance
    from tick_events
    group by tick_key
),

dated_rows as (
    select
        user_key,
        item_key,
        {{ recaudit.tick_of('occurred_us') }} as tick_key
    from {{ ref('int_recaudit__interactions') }}
),

picks as (
    select
        dated_rows.user_key,
        count(leaders.item_key) as popular_interactions,
        avg(coalesce(chances.chance, 0)) as chance_share
    from dated_rows
    left join {{ leaders }} as leaders
        on dated_rows.tick_key = leaders.tick_key and dated_rows.item_key = leaders.item_key
    left join chances on dated_rows.tick_key = chances.tick_key
    group by dated_rows.user_key
)

select
    users.user_key,
    users.interactions,
    -- The tiny sum keeps a count that is exactly on a boundary from being rounded into the group below.
    cast(least({{ groups }}, 1 + floor(1e-12 + coalesce(
        {{ groups }} * ln(users.interactions / extremes.fewest) / nullif(ln(extremes.most / extremes.fewest), 0), 0
    ))) as int) as activity_group,
    picks.popular_interactions / users.interactions as popular_share,
    cast(least(10, 1 + floor(10 * picks.popular_interactions / users.interactions)) as int) as popular_share_tenth,
    picks.chance_share
from users
cross join extremes
inner join picks on users.user_key = picks.user_key
