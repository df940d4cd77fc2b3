{{ config(materialized=recaudit.view()) }}

select
    run_rows.run_key,
    run_rows.user_key,
    run_rows.item_key,
    run_rows.occurred_us,
    run_rows.read_order,
    run_rows.part
from {{ ref('int_recaudit__run_rows') }} as run_rows
where run_rows.is_counted or run_rows.part = 'removed'
