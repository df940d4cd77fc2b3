{%- set size = recaudit.setting('stage_size') -%}

with training_rows as (
    select
        split_rows.run_key,
        split_rows.user_key,
        split_rows.user_position,
        case runs.experiment
            when 'remove_first' then split_rows.user_position
            when 'remove_last' then -split_rows.user_position
            else
                {{ recaudit.seeded_draw('runs.seed', ["'remove'", 'split_rows.user_key', 'split_rows.user_position']) }}
        end as removal_order
    from {{ ref('int_recaudit__split_rows') }} as split_rows
    inner join {{ ref('int_recaudit__runs') }} as runs on split_rows.run_key = runs.run_key
    where {{ recaudit.removes_rows() | lower }} and runs.experiment like 'remove%' and split_rows.part = 'train'
)

select
    run_key,
    user_key,
    user_position
from training_rows
qualify
    row_number() over (partition by run_key, user_key order by removal_order, user_position) <= {{ size }}
    and count(*) over (partition by run_key, user_key) > {{ size }}
