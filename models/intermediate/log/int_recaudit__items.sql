with histories as (
    select
        item_key,
        count(*) as interactions,
        min(occurred_us) as released_us
    from {{ ref('int_recaudit__interactions') }}
    group by item_key
)

select
    histories.item_key,
    item_keys.item_id,
    histories.interactions,
    histories.released_us
from histories
inner join {{ ref('int_recaudit__item_keys') }} as item_keys on histories.item_key = item_keys.item_key
