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
            case_key,
            item_key,
            case when is_repeat then 'repeat' else 'new' end as target_kind,
            count(*) over (partition by run_key, case_key, is_repeat) as targets
        from {{ ref('int_recaudit__targets') }}
    {% endif %}
),

scores as (
    {{ recaudit.hit_scores(ref('int_recaudit__lists'), 'targets') }}
)

select
    scores.*,
    cases.fold_key,
    cases.user_key,
    cases.user_cases,
    cases.user_fold_cases
from scores
inner join cases on scores.run_key = cases.run_key and scores.case_key = cases.case_key
