{{ config(alias='splits', materialized=recaudit.view()) }}

select
    users.user_id,
    items.item_id,
    {{ recaudit.to_timestamp('split_rows.occurred_us') }} as occurred_at,
    split_rows.user_position,
    split_rows.part,
    case when {{ (recaudit.setting('segments') != []) | lower }} then details.segments end as segments,
    details.value
from {{ ref('int_recaudit__split_rows') }} as split_rows
inner join {{ ref('int_recaudit__users') }} as users on split_rows.user_key = users.user_key
inner join {{ ref('int_recaudit__items') }} as items on split_rows.item_key = items.item_key
left join {{ ref('int_recaudit__row_details') }} as details
    on
        split_rows.user_key = details.user_key
        and split_rows.item_key = details.item_key
        and split_rows.occurred_us = details.occurred_us
where {{ recaudit.is_main('split_rows.run_key') }}
