-- Every item that could be listed in an asked period, ranked by the most it can score there.
with asked_periods as (
    select distinct
        run_key,
        model_key,
        period_key
    from {{ ref('int_recaudit__popularity_cases') }}
),

windowed as (
    {{ recaudit.window_bounds(ref('int_recaudit__period_counts'), 'asked_periods') }}
),

bounds as (
    select
        run_key,
        model_key,
        period_key,
        item_key,
        high_score
    from windowed
    union all
    select
        run_key,
        model_key,
        period_key,
        item_key,
        high_score
    from {{ ref('int_recaudit__cumulative_bounds') }}
    union all
    select
        asked_periods.run_key,
        asked_periods.model_key,
        asked_periods.period_key,
        run_items.item_key,
        run_items.interactions as high_score
    from {{ ref('int_recaudit__run_items') }} as run_items
    inner join asked_periods on run_items.run_key = asked_periods.run_key
    where asked_periods.model_key = {{ recaudit.baseline_key('most_pop') }} and run_items.interactions > 0
),

ranked as (
    select
        *,
        cast(row_number() over (
            partition by run_key, model_key, period_key order by high_score desc, item_key asc
        ) as int) as period_rank
    from bounds
)

select
    *,
    {{ recaudit.tier_of('period_rank') }} as tier
from ranked
