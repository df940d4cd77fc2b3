{{ config(alias='test_cases') }}

select
    users.user_id,
    {{ recaudit.to_timestamp('cases.as_of_us') }} as as_of,
    cases.targets,
    cases.seen_rows as history_rows
from {{ ref('int_recaudit__cases') }} as cases
inner join {{ ref('int_recaudit__users') }} as users on cases.user_key = users.user_key
where cases.run_key = 1
