{{ config(post_hook="{{ recaudit.require_cases(this, ref('int_recaudit__users'), ref('int_recaudit__folds')) }}") }}

with cases as (
    select * from {{ ref('int_recaudit__replayed_cases') }}
    union all
    select * from {{ ref('int_recaudit__held_out_cases') }}
)

select
    run_key,
    case_key,
    case_id,
    fold_key,
    user_key,
    as_of_us,
    history_end,
    history_rows,
    history_last_us,
    targets,
    count(*) over (partition by run_key, user_key) as user_cases,
    count(*) over (partition by run_key, user_key, fold_key) as user_fold_cases
from cases
where fold_key > 0
