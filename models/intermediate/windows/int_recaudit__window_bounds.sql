with bounds as (
    {{ recaudit.window_ceilings(ref('int_recaudit__window_cases')) }}
)

{{ recaudit.ranked_bounds('bounds') }}
