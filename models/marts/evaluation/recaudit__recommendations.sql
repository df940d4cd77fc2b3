{{ config(alias='recommendations', materialized='view') }}

select
    runs.cohort,
    lists.model,
    users.user_id,
    lists.rank,
    coalesce(items.item_id, lists.unknown_item_id) as item_id
from {{ ref('int_recaudit__lists') }} as lists
inner join {{ ref('int_recaudit__runs') }} as runs on lists.run_key = runs.run_key
inner join {{ ref('int_recaudit__users') }} as users on lists.user_key = users.user_key
left join {{ ref('int_recaudit__items') }} as items on lists.item_key = items.item_key
where runs.experiment = 'none'
