with bounds as (
    select *
    from ({{ recaudit.period_ceilings(ref('int_recaudit__window_cases')) }}) as ceilings
    where {{ recaudit.asks_for('tuned_pop') | lower }}
)

{{ recaudit.ranked_bounds('bounds') }}
