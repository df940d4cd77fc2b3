{{ config(alias='repeat_accuracy') }}

with ks as ({{ recaudit.list_lengths() }}),

kinds as (
    select
        run_key,
        case when is_repeat then 'repeat' else 'new' end as target_kind,
        count(distinct user_key) as test_cases,
        count(*) as targets
    from {{ ref('int_recaudit__targets') }}
    where {{ (recaudit.setting('repeats') == 'keep') | lower }}
    group by run_key, is_repeat
)

select
    runs.cohort,
    models.model,
    ks.k,
    kinds.target_kind,
    kinds.test_cases,
    {% for metric in recaudit.metrics() -%}
        {{ recaudit.mean_score('hits.' ~ metric, 'kinds.test_cases') }} as {{ metric }},
    {% endfor -%}
    kinds.targets
from kinds
inner join {{ ref('int_recaudit__runs') }} as runs on kinds.run_key = runs.run_key
inner join {{ ref('int_recaudit__run_models') }} as models on kinds.run_key = models.run_key
cross join ks
left join {{ ref('int_recaudit__hit_scores') }} as hits
    on
        kinds.run_key = hits.run_key
        and kinds.target_kind = hits.target_kind
        and models.model = hits.model
        and ks.k = hits.k
where runs.experiment = 'none'
group by runs.cohort, models.model, ks.k, kinds.target_kind, kinds.test_cases, kinds.targets
order by runs.cohort, ks.k, kinds.target_kind, models.model
