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
