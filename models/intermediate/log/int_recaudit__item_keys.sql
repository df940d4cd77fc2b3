with items as (
    select distinct item_id
    from {{ ref('stg_recaudit__log') }}
    where dropped_by is null
)

select
    id_number as item_key,
    item_id
from ({{ recaudit.numbered_by_id('items', 'item_id') }}) as numbered
