with bounds as (
    select *
    from ({{ recaudit.period_ceilings(ref('int_recaudit__window_cases')) }}) as ceilings
    where {{ ('tuned_pop' in recaudit.asked_models()) | lower }}
)

{{ recaudit.ranked_bounds('bounds') }}
