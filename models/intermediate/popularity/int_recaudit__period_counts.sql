select
    run_key,
    item_key,
    {{ recaudit.period_of('occurred_us') }} as period_key,
    count(*) as interactions
from {{ ref('int_recaudit__timed_rows') }}
group by 1, 2, 3
