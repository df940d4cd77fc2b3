{{ config(materialized='view') }}

with places as (
    select
        *,
        {{ recaudit.explode(recaudit.series(1, recaudit.size('item_keys'))) }} as place
    from {{ ref('int_recaudit__shared_lists') }}
    where {{ recaudit.size('item_keys') }} > 0
)

select
    run_key,
    model_key,
    user_key,
    cast(place as int) as rank,
    {{ recaudit.element('item_keys', 'place') }} as item_key
from places
