with best as (
    select *
    from {{ ref('int_recaudit__window_scores') }}
    where validation_cases > 0
    qualify row_number() over (partition by run_key order by score desc, window_us desc) = 1
)

select
    runs.run_key,
    coalesce(best.window_us, {{ recaudit.duration_us('tuned_window') or recaudit.period_us() }}) as window_us
from {{ ref('int_recaudit__runs') }} as runs
left join best on runs.tuned_on_run_key = best.run_key
