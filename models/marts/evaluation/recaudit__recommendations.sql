{{ config(alias='recommendations', materialized=recaudit.view()) }}

select
    runs.cohort,
    lists.model,
    users.user_id,
    lists.rank,
    coalesce(items.item_id, lists.unknown_item_id) as item_id,
    cases.case_id
from {{ ref('int_recaudit__lists') }} as lists
inner join {{ ref('int_recaudit__runs') }} as runs on lists.run_key = runs.run_key
inner join {{ ref('int_recaudit__cases') }} as cases
    on lists.run_key = cases.run_key and lists.case_key = cases.case_key
inner join {{ ref('int_recaudit__users') }} as users on cases.user_key = users.user_key
left join {{ ref('int_recaudit__items') }} as items on lists.item_key = items.item_key
where runs.is_unchanged
