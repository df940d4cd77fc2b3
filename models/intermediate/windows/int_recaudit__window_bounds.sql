with bounds as (
    {{ recaudit.period_ceilings(ref('int_recaudit__window_cases')) }}
)

{{ recaudit.ranked_bounds('bounds') }}
