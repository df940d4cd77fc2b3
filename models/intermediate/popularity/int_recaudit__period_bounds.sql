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

tuned as (
    {{ recaudit.window_ceilings(ref('int_recaudit__popularity_cases')) }}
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
    select * from tuned
    union all
    select
        asked_periods.run_key,
        asked_periods.model_key,
        asked_periods.period_key,
        fold_items.item_key,
        fold_items.interactions as high_score
    from {{ ref('int_recaudit__fold_items') }} as fold_items
    inner join asked_periods
        on fold_items.run_key = asked_periods.run_key and fold_items.fold_key = asked_periods.period_key
    where asked_periods.model_key = {{ recaudit.model_key('most_pop') }}
)

{{ recaudit.ranked_bounds('bounds') }}
