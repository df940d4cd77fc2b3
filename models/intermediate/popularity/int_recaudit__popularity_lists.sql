{{ config(materialized=recaudit.view()) }}

with entries as (
    select * from {{ ref('int_recaudit__shared_entries') }}
    {% for model in recaudit.models_with('made_by', 'sql') %}
        union all
        select
            run_key,
            {{ recaudit.model_key(model) }} as model_key,
            case_key,
            rank,
            item_key
        from {{ ref('int_recaudit__' ~ model) }}
    {% endfor %}
)

select
    entries.run_key,
    planned.model,
    entries.case_key,
    entries.rank,
    entries.item_key
from entries
inner join {{ ref('int_recaudit__planned_models') }} as planned
    on entries.run_key = planned.run_key and entries.model_key = planned.model_key
