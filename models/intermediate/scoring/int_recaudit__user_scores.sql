{{ config(materialized=recaudit.view()) }}

with ks as ({{ recaudit.list_lengths() }}),

users as (
    select distinct
        run_key,
        user_key,
        user_cases
    from {{ ref('int_recaudit__cases') }}
)

select
    users.run_key,
    models.model,
    users.user_key,
    users.user_cases,
    {% for metric in recaudit.metrics() -%}
        cast(coalesce(hits.{{ metric }}, 0) as double) as {{ metric }},
    {% endfor -%}
    ks.k
from users
inner join {{ ref('int_recaudit__run_models') }} as models on users.run_key = models.run_key
cross join ks
left join {{ ref('int_recaudit__user_hits') }} as hits
    on
        users.run_key = hits.run_key
        and models.model = hits.model
        and users.user_key = hits.user_key
        and ks.k = hits.k
