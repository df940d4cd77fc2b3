-- The new positions of tied rows, for the runs that try another tie order.
select
    runs.run_key,
    interactions.user_key,
    interactions.user_position,
    interactions.instant_first - 1 + cast(row_number() over (
        partition by runs.run_key, interactions.user_key, interactions.instant_first
        order by {{ recaudit.seeded_hash('runs.seed', ['users.user_id', 'items.item_id']) }}
    ) as int) as new_position
from {{ ref('int_recaudit__interactions') }} as interactions
inner join {{ ref('int_recaudit__users') }} as users on interactions.user_key = users.user_key
inner join {{ ref('int_recaudit__items') }} as items on interactions.item_key = items.item_key
inner join {{ ref('int_recaudit__runs') }} as runs on runs.cohort in ('all', users.cohort)
where
    {{ ('reorder_ties' in recaudit.setting('experiments')) | lower }}
    and runs.experiment = 'reorder_ties'
    and interactions.instant_first < interactions.instant_last
