{{ config(materialized=recaudit.view()) }}

{%- set live = recaudit.models_with('is_live') | select('in', recaudit.asked_models()) | list %}

select
    run_key,
    user_key,
    item_key,
    occurred_us
from {{ ref('int_recaudit__run_rows') }}
where models = 'all' and is_counted and {{ (live != []) | lower }}
