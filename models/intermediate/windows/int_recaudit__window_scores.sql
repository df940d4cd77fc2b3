with cases as (
    select * from {{ ref('int_recaudit__validation_cases') }}
),

sizes as (
    select
        run_key,
        count(*) as validation_cases,
        count(distinct user_key) as validation_users
    from cases
    group by run_key
),

targets as (
    select distinct
        cases.run_key,
        cases.case_key,
        case_rows.item_key,
        'all' as target_kind,
        cases.targets
    from {{ ref('int_recaudit__case_rows') }} as case_rows
    inner join cases on case_rows.run_key = cases.run_key and case_rows.case_key = cases.case_key
),

window_entries as (
    select
        *,
        model_key as model
    from ({{ recaudit.list_entries(ref('int_recaudit__window_lists')) }}) as listed
),

case_scores as (
    select
        scores.*,
        cases.user_cases
    from ({{ recaudit.hit_scores('window_entries', 'targets') }}) as scores
    inner join cases on scores.run_key = cases.run_key and scores.case_key = cases.case_key
    where scores.k = {{ recaudit.max_k() }}
)

select
    windows.run_key,
    windows.window_us,
    coalesce(sizes.validation_cases, 0) as validation_cases,
    round({{ recaudit.mean_over_users(
        'case_scores.' ~ recaudit.setting('primary_metric'), 'case_scores.user_cases', 'sizes.validation_users'
    ) }}, 12) as score
from {{ ref('int_recaudit__windows') }} as windows
left join sizes on windows.run_key = sizes.run_key
left join case_scores on windows.run_key = case_scores.run_key and windows.model_key = case_scores.model
group by windows.run_key, windows.window_us, sizes.validation_cases, sizes.validation_users
