with ks as ({{ recaudit.list_lengths() }}),

runs as (
    select
        run_key,
        count(*) as test_cases,
        count(distinct user_key) as test_users
    from {{ ref('int_recaudit__cases') }}
    group by run_key
)

select
    runs.run_key,
    models.model,
    ks.k,
    {% for metric in recaudit.metrics() -%}
        {{ recaudit.mean_score('hits.' ~ metric, 'runs.test_users') }} as {{ metric }},
        {{ recaudit.mean_square('hits.' ~ metric, 'runs.test_users') }} as {{ metric }}_square,
    {% endfor -%}
    runs.test_cases,
    runs.test_users,
    count(hits.user_key) as hit_users
from runs
inner join {{ ref('int_recaudit__run_models') }} as models on runs.run_key = models.run_key
cross join ks
left join {{ ref('int_recaudit__user_hits') }} as hits
    on runs.run_key = hits.run_key and models.model = hits.model and ks.k = hits.k
group by runs.run_key, models.model, ks.k, runs.test_cases, runs.test_users
