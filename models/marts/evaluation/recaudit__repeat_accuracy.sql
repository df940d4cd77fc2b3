{{ config(alias='repeat_accuracy') }}

with ks as ({{ recaudit.list_lengths() }}),

users as (
    select
        run_key,
        user_key,
        case when is_repeat then 'repeat' else 'new' end as target_kind,
        count(distinct case_key) as cases,
        count(*) as targets
    from {{ ref('int_recaudit__targets') }}
    where {{ (recaudit.setting('repeats') == 'keep') | lower }}
    group by run_key, user_key, is_repeat
),

kinds as (
    select
        run_key,
        target_kind,
        cast(sum(cases) as bigint) as test_cases,
        count(*) as test_users,
        cast(sum(targets) as bigint) as targets
    from users
    group by run_key, target_kind
),

hits as (
    select
        hits.*,
        users.cases
    from {{ ref('int_recaudit__hit_scores') }} as hits
    inner join users
        on hits.run_key = users.run_key and hits.user_key = users.user_key and hits.target_kind = users.target_kind
)

select
    runs.cohort,
    models.model,
    ks.k,
    kinds.target_kind,
    kinds.test_cases,
    {% for metric in recaudit.metrics() -%}
        {{ recaudit.mean_over_users('hits.' ~ metric, 'hits.cases', 'kinds.test_users') }} as {{ metric }},
    {% endfor -%}
    kinds.targets,
    kinds.test_users
from kinds
inner join {{ ref('int_recaudit__runs') }} as runs on kinds.run_key = runs.run_key
inner join {{ ref('int_recaudit__run_models') }} as models on kinds.run_key = models.run_key
cross join ks
left join hits
    on
        kinds.run_key = hits.run_key
        and kinds.target_kind = hits.target_kind
        and models.model = hits.model
        and ks.k = hits.k
where runs.is_unchanged
group by runs.cohort, models.model, ks.k, kinds.target_kind, kinds.test_cases, kinds.test_users, kinds.targets
order by runs.cohort, ks.k, kinds.target_kind, models.model
