-- Only a case that comes before the end of its fold's rows can have any in its future.
with cases as (
    select cases.*
    from {{ ref('int_recaudit__cases') }} as cases
    inner join {{ ref('int_recaudit__folds') }} as folds
        on cases.run_key = folds.run_key and cases.fold_key = folds.fold_key
    semi join {{ ref('int_recaudit__runs') }} as runs on cases.run_key = runs.run_key and runs.is_unchanged
    where cases.as_of_us < folds.learns_until_us
),

runs as (
    select distinct run_key from cases
),

-- A row is in the future of every case at or before it. A case's place among its tick's rows says how many came
-- earlier, so no row meets every case and no window spans the log. Training and validation rows are counted apart.
events as (
    select
        run_key,
        part = 'train' as is_train,
        occurred_us,
        1 as is_row
    from {{ ref('int_recaudit__run_rows') }}
    where is_counted and run_key in (select runs.run_key from runs)

    union all

    select
        run_key,
        {{ recaudit.explode(recaudit.array(['true', 'false'])) }} as is_train,
        as_of_us as occurred_us,
        0 as is_row
    from cases
),

placed as (
    select
        run_key,
        is_train,
        is_row,
        {{ recaudit.tick_of('occurred_us') }} as tick_key,
        row_number() over (
            partition by run_key, is_train, {{ recaudit.tick_of('occurred_us') }} order by occurred_us, is_row
        ) as place
    from events
),

ticks as (
    select
        run_key,
        is_train,
        sum(is_row) as tick_rows,
        sum(1 - is_row) as tick_cases,
        sum(cast(place as bigint) * (1 - is_row)) as case_places,
        sum(sum(is_row)) over (partition by run_key, is_train order by tick_key desc) as rows_from_here_on
    from placed
    group by run_key, is_train, tick_key
),

-- Pairs of a case and a row. The places of n cases among themselves add up to n (n + 1) / 2.
pairs as (
    select
        run_key,
        is_train,
        sum(tick_rows) * sum(tick_cases) as all_pairs,
        sum(tick_cases * rows_from_here_on - case_places + tick_cases * (tick_cases + 1) / 2) as future_pairs
    from ticks
    group by run_key, is_train
)

select
    run_key,
    sum(future_pairs) filter (where is_train) / nullif(sum(all_pairs) filter (where is_train), 0) as train_share,
    sum(future_pairs) / sum(all_pairs) as non_test_share
from pairs
group by run_key
