{{ config(materialized=recaudit.view()) }}

{%- set live = recaudit.models_with('is_live') | select('in', recaudit.asked_models()) | list %}

select
    run_rows.run_key,
    run_rows.user_key,
    run_rows.item_key,
    run_rows.occurred_us
from {{ ref('int_recaudit__run_rows') }} as run_rows
semi join {{ ref('int_recaudit__runs') }} as runs on run_rows.run_key = runs.run_key and runs.models = 'all'
where run_rows.is_counted and {{ (live != []) | lower }}
