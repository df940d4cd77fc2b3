with ks as ({{ recaudit.list_lengths() }}),

runs as (
    select
        run_key,
        count(*) as test_cases
    from {{ ref('int_recaudit__cases') }}
    group by run_key
),

hit_scores as (
    select *
    from {{ ref('int_recaudit__hit_scores') }}
    where target_kind = 'all'
)

select
    runs.run_key,
    models.model,
    ks.k,
    {% for metric in recaudit.metrics() -%}
        {{ recaudit.mean_score('hit_scores.' ~ metric, 'runs.test_cases') }} as {{ metric }},
    {% endfor -%}
    runs.test_cases
from runs
inner join {{ ref('int_recaudit__run_models') }} as models on runs.run_key = models.run_key
cross join ks
left join hit_scores on runs.run_key = hit_scores.run_key and models.model = hit_scores.model and ks.k = hit_scores.k
group by runs.run_key, models.model, ks.k, runs.test_cases
