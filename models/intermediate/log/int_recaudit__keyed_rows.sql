{{ config(materialized=recaudit.view()) }}

select
    users.user_key,
    items.item_key,
    log.occurred_us,
    log.sequence_number,
    log.file_order
from {{ ref('stg_recaudit__log') }} as log
inner join {{ ref('int_recaudit__user_keys') }} as users on log.user_id = users.user_id
inner join {{ ref('int_recaudit__item_keys') }} as items on log.item_id = items.item_id
where log.dropped_by is null and users.in_window
