select
    run_key,
    item_key,
    count(case when is_counted then 1 end) as interactions,
    min(occurred_us) as released_us
from {{ ref('int_recaudit__run_rows') }}
group by run_key, item_key
