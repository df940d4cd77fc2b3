{{ config(materialized='view') }}

with entries as (
    select * from {{ ref('int_recaudit__shared_entries') }}
    union all
    select * from {{ ref('int_recaudit__personal_lists') }}
)

select
    entries.run_key,
    models.model,
    entries.user_key,
    entries.rank,
    entries.item_key
from entries
inner join {{ ref('int_recaudit__popularity_models') }} as models on entries.model_key = models.model_key
