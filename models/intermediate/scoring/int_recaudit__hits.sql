-- The one pass over all lists that accuracy needs.
select
    lists.run_key,
    lists.model,
    lists.case_key,
    lists.rank,
    lists.item_key
from {{ ref('int_recaudit__lists') }} as lists
semi join {{ ref('int_recaudit__targets') }} as targets
    on lists.run_key = targets.run_key and abs(lists.case_key) = targets.case_key and lists.item_key = targets.item_key
