-- The top items by `decay_pop` over all rows, test rows too, at the start of each day that has a row.
{%- set top = recaudit.setting('popular_top') %}

{% call recaudit.storing(['period_bounds', 'asked']) %}
with counted as {{ recaudit.inlined() }} (
    select
        0 as run_key,
        item_key,
        occurred_us
    from {{ ref('int_recaudit__interactions') }}
),

counts as (
    select
        run_key,
        item_key,
        {{ recaudit.period_of('occurred_us') }} as period_key,
        count(*) as interactions
    from counted
    group by 1, 2, 3
),

days as (
    select distinct
        run_key,
        4 as model_key,
        {{ recaudit.period_of('occurred_us') }} as period_key,
        {{ recaudit.day_of('occurred_us') }} as day_key
    from counted
),

periods as (
    select distinct
        run_key,
        model_key,
        period_key
    from days
),

period_bounds as (
    {{ recaudit.window_bounds('counts', 'periods') }}
),

floors as (
    select
        period_key,
        coalesce({{ recaudit.kth_largest(recaudit.standing('low_score', 'item_key'), top) }}, 0) as floor_standing
    from period_bounds
    group by period_key
),

asked as (
    select
        days.*,
        floors.floor_standing
    from days
    inner join floors on days.period_key = floors.period_key
),

day_scores as (
    {{ recaudit.day_bounds('period_bounds', 'asked', 'counted') }}
)

select
    day_key,
    item_key
from day_scores
where start_score > 0
qualify row_number() over (partition by day_key order by start_score desc, item_key) <= {{ top }}
{% endcall %}
