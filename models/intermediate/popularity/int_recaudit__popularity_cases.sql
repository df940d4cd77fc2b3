-- One row per list to make. `most_pop` is `as_of_pop` asked once the log has ended.
with models as (
    -- `personal_pop` leans on `decay_pop`, whether or not that is listed itself.
    select distinct case model when 'personal_pop' then 4 else model_key end as model_key
    from {{ ref('int_recaudit__popularity_models') }}
),

log_end as (
    select max(last_us) + {{ recaudit.period_us() }} as after_us
    from {{ ref('int_recaudit__users') }}
),

asked as (
    select
        cases.run_key,
        models.model_key,
        cases.user_key,
        case when models.model_key = 1 then log_end.after_us else cases.as_of_us end as as_of_us,
        {{ 'cases.seen_rows' if recaudit.setting('exclude_seen') else 0 }} as hidden_items
    from {{ ref('int_recaudit__cases') }} as cases
    inner join {{ ref('int_recaudit__runs') }} as runs on cases.run_key = runs.run_key
    inner join models on runs.experiment = 'none' or (models.model_key = 1 and not runs.order_only)
    cross join log_end
)

select
    *,
    {{ recaudit.period_of('as_of_us') }} as period_key,
    {{ recaudit.day_of('as_of_us') }} as day_key
from asked
