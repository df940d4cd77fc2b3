{{ config(materialized='view') }}

{%- set runs, removed_rows = ref('int_recaudit__runs'), ref('int_recaudit__removed_rows') %}

-- The log as each run sees it. Popularity counts the rows with `is_counted`; lists leave out those with `is_seen`.
select
    split_rows.run_key,
    split_rows.user_key,
    split_rows.item_key,
    split_rows.occurred_us,
    split_rows.user_position,
    split_rows.instant_first,
    split_rows.instant_last,
{% if recaudit.setting('experiments') %}
    -- A shuffle's draws are negative, so that validation rows stay after the training rows.
    case
        when runs.order_only and split_rows.part = 'train'
            then -{{ recaudit.seeded_draw('runs.seed', ["'shuffle'", 'split_rows.user_key', 'split_rows.user_position']) }}
        else split_rows.user_position
    end as read_order,
    case when removed.run_key is not null then 'removed' else split_rows.part end as part,
    split_rows.is_non_test and removed.run_key is null as is_counted,
    split_rows.is_non_test and (removed.run_key is null or {{ recaudit.setting('mask_removed') | lower }}) as is_seen
from {{ ref('int_recaudit__split_rows') }} as split_rows
inner join {{ runs }} as runs on split_rows.run_key = runs.run_key
left join {{ removed_rows }} as removed
    on
        split_rows.run_key = removed.run_key
        and split_rows.user_key = removed.user_key
        and split_rows.user_position = removed.user_position
{% else %}
    cast(split_rows.user_position as bigint) as read_order,
    split_rows.part,
    split_rows.is_non_test as is_counted,
    split_rows.is_non_test as is_seen
from {{ ref('int_recaudit__split_rows') }} as split_rows
{% endif %}
