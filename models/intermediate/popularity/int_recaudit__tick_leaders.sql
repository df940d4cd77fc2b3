-- The top items by `decay_pop` over all rows, test rows too, at the start of each tick that has a row.
{%- set top = recaudit.setting('popular_top') %}

{% call recaudit.storing(['period_bounds', 'candidates']) %}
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

ticks as (
    select distinct
        run_key,
        {{ recaudit.model_key('decay_pop') }} as model_key,
        {{ recaudit.period_of('occurred_us') }} as period_key,
        {{ recaudit.tick_of('occurred_us') }} as tick_key
    from counted
),

periods as (
    select distinct
        run_key,
        model_key,
        period_key
    from ticks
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

candidates as (
    select
        ticks.*,
        period_bounds.item_key,
        cast({{ recaudit.period_us() }} as bigint) as window_us,
        ticks.tick_key * {{ recaudit.tick_us() }} as start_us
    from period_bounds
    inner join floors on period_bounds.period_key = floors.period_key
    inner join ticks on period_bounds.period_key = ticks.period_key
    where {{ recaudit.standing('period_bounds.high_score', 'period_bounds.item_key') }} >= floors.floor_standing
),

timelines as (
    {{ recaudit.timelines('counted') }}
),

tick_scores as (
    {{ recaudit.score_bounds(['decay_pop'], 'timelines', 'candidates', ['tick_key', 'start_us'], 'start_us', 'start_us') }}
)

select
    tick_key,
    item_key
from tick_scores
where high_score > 0
qualify row_number() over (partition by tick_key order by high_score desc, item_key asc) <= {{ top }}
{% endcall %}
