with cases as (
    select * from {{ ref('int_recaudit__cases') }}
),

targets as (
    select
        targets.run_key,
        targets.case_key,
        targets.item_key,
        'all' as target_kind,
        cases.targets
    from {{ ref('int_recaudit__targets') }} as targets
    inner join cases on targets.run_key = cases.run_key and targets.case_key = cases.case_key

    {% if recaudit.setting('repeats') == 'keep' %}
        union all

        select
            run_key,
            {{ 'case when is_repeat then case_key else -case_key end as' if recaudit.asks_again() }} case_key,
            item_key,
            case when is_repeat then 'repeat' else 'new' end as target_kind,
            count(*) over (partition by run_key, targets.case_key, is_repeat) as targets
        from {{ ref('int_recaudit__targets') }} as targets
    {% endif %}
),

scores as (
    {{ recaudit.hit_scores(ref('int_recaudit__hits'), 'targets') }}
)

select
    scores.run_key,
    scores.model,
    cases.case_key,
    scores.target_kind,
    scores.k,
    {% for metric in recaudit.metrics() -%}
        scores.{{ metric }},
    {% endfor -%}
    cases.fold_key,
    cases.user_key,
    cases.user_cases,
    cases.user_fold_cases
from scores
inner join cases on scores.run_key = cases.run_key and abs(scores.case_key) = cases.case_key
