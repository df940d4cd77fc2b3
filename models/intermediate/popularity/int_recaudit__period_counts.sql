-- In order of item, so that the sums over an item's periods stay in the processor's cache.
select
    run_key,
    item_key,
    {{ recaudit.period_of('occurred_us') }} as period_key,
    count(*) as interactions
from {{ ref('int_recaudit__timed_rows') }}
group by 1, 2, 3
order by 1, 2
