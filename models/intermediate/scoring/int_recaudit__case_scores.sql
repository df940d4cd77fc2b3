{{ config(materialized='view') }}

with ks as ({{ recaudit.list_lengths() }}),

hit_scores as (
    select *
    from {{ ref('int_recaudit__hit_scores') }}
    where target_kind = 'all'
)

select
    cases.run_key,
    models.model,
    cases.user_key,
    {% for metric in recaudit.metrics() -%}
        cast(coalesce(hit_scores.{{ metric }}, 0) as double) as {{ metric }},
    {% endfor -%}
    ks.k
from {{ ref('int_recaudit__cases') }} as cases
inner join {{ ref('int_recaudit__run_models') }} as models on cases.run_key = models.run_key
cross join ks
left join hit_scores
    on
        cases.run_key = hit_scores.run_key
        and models.model = hit_scores.model
        and cases.user_key = hit_scores.user_key
        and ks.k = hit_scores.k
