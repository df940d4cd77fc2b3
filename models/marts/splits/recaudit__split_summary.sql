{{ config(alias='split_summary') }}

{%- set prime = 2 ** 31 - 1 %}

with runs as (
    select * from {{ ref('int_recaudit__runs') }}
    where is_unchanged
),

-- The fingerprint hashes each id once, and mixes the hashes per row: MD5 on every row would be slow.
users as (
    select
        user_key,
        {{ recaudit.seeded_draw("'user'", ['user_id']) }} % {{ prime }} as id_hash
    from {{ ref('int_recaudit__users') }}
),

items as (
    select
        item_key,
        {{ recaudit.seeded_draw("'item'", ['item_id']) }} % {{ prime }} as id_hash
    from {{ ref('int_recaudit__items') }}
),

hashed_rows as (
    select
        split_rows.run_key,
        split_rows.user_key,
        split_rows.part,
        (users.id_hash * items.id_hash + split_rows.occurred_us % {{ prime }} + length(split_rows.part) * users.id_hash)
        % {{ prime }} as row_hash
    from {{ ref('int_recaudit__split_rows') }} as split_rows
    inner join users on split_rows.user_key = users.user_key
    inner join items on split_rows.item_key = items.item_key
    where split_rows.is_unchanged
),

histories as (
    select
        run_key,
        user_key,
        count(case when part = 'train' then 1 end) as train_rows,
        count(case when part = 'validation' then 1 end) as validation_rows,
        count(case when part = 'test' then 1 end) as test_rows,
        count(case when part = 'unused' then 1 end) as unused_rows,
        cast(sum(row_hash * row_hash % {{ prime }}) as bigint) as rows_hash
    from hashed_rows
    group by run_key, user_key
),

user_cases as (
    select
        run_key,
        user_key,
        count(*) as cases,
        cast(sum(as_of_us % {{ prime }}) as bigint) as times_hash,
        cast(sum(history_end) as bigint) as history_ends
    from {{ ref('int_recaudit__cases') }}
    group by run_key, user_key
),

folds as (
    select
        run_key,
        sum(starts_us % {{ prime }} * fold_key) as starts_hash
    from {{ ref('int_recaudit__folds') }}
    group by run_key
),

parts as (
    select
        histories.run_key,
        cast(sum(histories.train_rows) as bigint) as train_rows,
        cast(sum(histories.validation_rows) as bigint) as validation_rows,
        cast(sum(histories.test_rows) as bigint) as test_rows,
        cast(sum(histories.unused_rows) as bigint) as unused_rows,
        cast(coalesce(sum(cases.cases), 0) as bigint) as test_cases,
        count(cases.user_key) as test_users,
        count(*) filter (
            where
            histories.test_rows > 0 and histories.train_rows + histories.validation_rows = 0 and cases.user_key is null
        ) as cold_users,
        sum(histories.rows_hash) as rows_hash,
        sum(cases.times_hash) as cases_hash,
        sum(cases.history_ends) as history_ends
    from histories
    left join user_cases as cases on histories.run_key = cases.run_key and histories.user_key = cases.user_key
    group by histories.run_key
),

targets as (
    select
        run_key,
        count(*) as targets,
        count(case when is_cold then 1 end) as cold_targets,
        count(case when is_repeat then 1 end) as repeat_targets,
        count(case when is_tied then 1 end) as tied_targets
    from {{ ref('int_recaudit__targets') }}
    group by run_key
)

select
    runs.cohort,
    runs.split,
    parts.train_rows,
    parts.validation_rows,
    parts.test_rows,
    parts.unused_rows,
    parts.test_cases,
    parts.cold_users,
    coalesce(targets.targets, 0) as targets,
    coalesce(targets.cold_targets, 0) as cold_targets,
    coalesce({{ 'targets.repeat_targets' if recaudit.setting('exclude_seen') else 0 }}, 0) as unreachable_targets,
    targets.repeat_targets / targets.targets as repeat_target_share,
    targets.tied_targets / targets.targets as tied_target_share,
    -- The letter keeps YAML from reading the id as a number.
    concat('s', left({{ recaudit.seeded_hash(
        'parts.test_cases',
        ['parts.rows_hash', 'parts.cases_hash'] + (['parts.history_ends', 'folds.starts_hash'] if recaudit.is_backtest() else []),
    ) }}, 15)) as split_id,
    parts.test_users
from runs
inner join parts on runs.run_key = parts.run_key
left join folds on runs.run_key = folds.run_key
left join targets on runs.run_key = targets.run_key
order by runs.run_key
