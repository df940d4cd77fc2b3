select
    lists.run_key,
    lists.model,
    count(*) filter (where items.released_us > cases.as_of_us) / count(*) as future_item_share,
    count(*) filter (where items.released_us >= cases.as_of_us) / count(*) as unreleased_share
from {{ ref('int_recaudit__lists') }} as lists
semi join {{ ref('int_recaudit__runs') }} as runs
    on lists.run_key = runs.run_key and (runs.is_unchanged or runs.experiment = 'usual_split')
inner join {{ ref('int_recaudit__cases') }} as cases
    on lists.run_key = cases.run_key and lists.case_key = cases.case_key
left join {{ ref('int_recaudit__run_items') }} as items
    on lists.run_key = items.run_key and lists.item_key = items.item_key
group by lists.run_key, lists.model
