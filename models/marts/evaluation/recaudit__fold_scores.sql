{{ config(alias='fold_scores') }}

with ks as ({{ recaudit.list_lengths() }}),

folds as (
    select
        run_key,
        fold_key,
        count(*) as test_cases,
        count(distinct user_key) as test_users
    from {{ ref('int_recaudit__cases') }}
    group by run_key, fold_key
)

select
    runs.cohort,
    folds.fold_key as fold,
    models.model,
    ks.k,
    folds.test_cases,
    {% for metric in recaudit.metrics() -%}
        {{ recaudit.mean_over_users('hits.' ~ metric, 'hits.user_fold_cases', 'folds.test_users') }} as {{ metric }},
    {% endfor -%}
    folds.test_users
from folds
inner join {{ ref('int_recaudit__runs') }} as runs on folds.run_key = runs.run_key
inner join {{ ref('int_recaudit__run_models') }} as models on folds.run_key = models.run_key
cross join ks
left join {{ ref('int_recaudit__hit_scores') }} as hits
    on
        folds.run_key = hits.run_key
        and folds.fold_key = hits.fold_key
        and models.model = hits.model
        and ks.k = hits.k
        and hits.target_kind = 'all'
where runs.is_unchanged
group by runs.cohort, folds.fold_key, models.model, ks.k, folds.test_cases, folds.test_users
order by runs.cohort != 'all', runs.cohort, folds.fold_key, ks.k, models.model
