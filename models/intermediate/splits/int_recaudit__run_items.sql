select
    run_key,
    item_key,
    min(occurred_us) as released_us
from {{ ref('int_recaudit__run_rows') }}
group by run_key, item_key
