{{ config(alias='folds') }}

with folds as (
    select
        folds.*,
        runs.cohort
    from {{ ref('int_recaudit__folds') }} as folds
    inner join {{ ref('int_recaudit__runs') }} as runs on folds.run_key = runs.run_key
    where runs.is_unchanged
),

training as (
    select
        run_key,
        fold_key,
        cast(sum(interactions) as bigint) as training_rows
    from {{ ref('int_recaudit__fold_items') }}
    group by run_key, fold_key
),

cases as (
    select
        run_key,
        fold_key,
        count(*) as test_cases,
        count(distinct user_key) as test_users,
        min(as_of_us) as first_us
    from {{ ref('int_recaudit__cases') }}
    group by run_key, fold_key
),

-- Of a backtest's many test rows, only users' first ones are needed.
test_rows as (
    select
        run_key,
        occurred_us,
        user_position
    from {{ ref('int_recaudit__held_out_rows') }}
    where fold_key = 1
    union all
    select
        run_key,
        occurred_us,
        user_position
    from {{ ref('int_recaudit__split_rows') }}
    where split = 'backtest' and part = 'test' and user_position = 1
),

tested as (
    select /*+ broadcast(folds) */
        folds.run_key,
        folds.fold_key,
        count(*) filter (where test_rows.user_position = 1) as first_instants,
        max(test_rows.occurred_us) + 1 as held_out_until_us
    from test_rows
    inner join folds
        on
            test_rows.run_key = folds.run_key
            and test_rows.occurred_us >= folds.starts_us
            and test_rows.occurred_us < folds.ends_us
    group by folds.run_key, folds.fold_key
)

select
    folds.cohort,
    folds.fold_key as fold,
    {{ recaudit.to_timestamp('folds.starts_us' if recaudit.is_backtest() else 'cases.first_us') }} as starts_at,
    {{ recaudit.to_timestamp('folds.ends_us' if recaudit.is_backtest() else 'tested.held_out_until_us') }} as ends_at,
    coalesce(training.training_rows, 0) as training_rows,
    coalesce(cases.test_cases, 0) as test_cases,
    coalesce(cases.test_users, 0) as test_users,
    coalesce(tested.first_instants, 0) as first_instants,
    folds.is_finished
from folds
left join training on folds.run_key = training.run_key and folds.fold_key = training.fold_key
left join cases on folds.run_key = cases.run_key and folds.fold_key = cases.fold_key
left join tested on folds.run_key = tested.run_key and folds.fold_key = tested.fold_key
order by folds.run_key, folds.fold_key
