{{ config(alias='test_cases') }}

select
    users.user_id,
    {{ recaudit.to_timestamp('cases.as_of_us') }} as as_of,
    cases.targets,
    cases.history_rows,
    cases.case_id,
    cases.fold_key as fold
from {{ ref('int_recaudit__cases') }} as cases
inner join {{ ref('int_recaudit__users') }} as users on cases.user_key = users.user_key
where {{ recaudit.is_main('cases.run_key') }}
