{{ config(materialized=recaudit.view()) }}

select
    model,
    matched_by,
    list_id,
    as_of_us,
    item_id,
    list_order,
    false as is_driven
from {{ ref('stg_recaudit__own_lists') }}

union all

select
    model,
    'case_id' as matched_by,
    case_id as list_id,
    cast(null as bigint) as as_of_us,
    {{ recaudit.as_id('item_id') }} as item_id,
    list_order,
    true as is_driven
from {{ ref('int_recaudit__driven_lists') }}
