with items as (
    select distinct item_id
    from {{ ref('stg_recaudit__log') }}
    where dropped_by is null
)

select
    cast(row_number() over (order by length(item_id), item_id) as int) as item_key,
    item_id
from items
