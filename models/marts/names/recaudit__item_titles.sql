{{ config(alias='item_titles', materialized=recaudit.view()) }}

select
    item_id,
    title
from {{ ref('stg_recaudit__items') }}
where title is not null
