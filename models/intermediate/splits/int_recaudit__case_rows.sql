-- The rows to predict, of test and validation cases alike.
with cases as (
    {% for model in ['int_recaudit__cases', 'int_recaudit__validation_cases'] %}
        select
            run_key,
            case_key,
            fold_key,
            user_key,
            history_end,
            targets
        from {{ ref(model) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

replayed as (
    select
        cases.*,
        {{ recaudit.explode(recaudit.series('history_end + 1', 'history_end + targets')) }} as user_position
    from cases
    semi join {{ ref('int_recaudit__runs') }} as runs on cases.run_key = runs.run_key and runs.split = 'backtest'
)

select
    replayed.run_key,
    replayed.case_key,
    replayed.fold_key,
    log.user_key,
    log.item_key,
    log.occurred_us,
    log.user_position,
    log.instant_first
from {{ ref('int_recaudit__interactions') }} as log
inner join replayed on log.user_key = replayed.user_key and log.user_position = replayed.user_position

union all

select
    cases.run_key,
    cases.case_key,
    cases.fold_key,
    held_out.user_key,
    held_out.item_key,
    held_out.occurred_us,
    held_out.user_position,
    held_out.instant_first
from {{ ref('int_recaudit__held_out_rows') }} as held_out
inner join cases
    on held_out.run_key = cases.run_key and held_out.fold_key = cases.fold_key and held_out.user_key = cases.user_key
