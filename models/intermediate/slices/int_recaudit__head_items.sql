-- The head is the fewest leaders that hold half of a fold's rows. Equal counts go in id order.
select
    fold_items.run_key,
    fold_items.fold_key,
    fold_items.item_key
from {{ ref('int_recaudit__fold_items') }} as fold_items
semi join {{ ref('int_recaudit__runs') }} as runs on fold_items.run_key = runs.run_key and runs.is_unchanged
qualify
    2 * (sum(fold_items.interactions) over (
        partition by fold_items.run_key, fold_items.fold_key
        order by fold_items.interactions desc, fold_items.item_key asc
    ) - fold_items.interactions)
    < sum(fold_items.interactions) over (partition by fold_items.run_key, fold_items.fold_key)
