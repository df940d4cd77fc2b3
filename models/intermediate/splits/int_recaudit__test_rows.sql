select
    run_key,
    user_key,
    item_key,
    occurred_us,
    instant_first,
    instant_last
from {{ ref('int_recaudit__run_rows') }}
where not is_counted and part = 'test'
