{{ config(alias='future_item_leakage') }}

with runs as (
    select
        run_key,
        cohort
    from {{ ref('int_recaudit__runs') }}
    where experiment = 'none'
),

cases as (
    select *
    from {{ ref('int_recaudit__cases') }}
    where run_key in (select runs.run_key from runs)
),

listed_items as (
    select
        lists.run_key,
        lists.model,
        count(*) filter (where items.released_us > cases.as_of_us) / count(*) as future_item_share
    from {{ ref('int_recaudit__lists') }} as lists
    inner join cases on lists.run_key = cases.run_key and lists.user_key = cases.user_key
    left join {{ ref('int_recaudit__run_items') }} as items
        on lists.run_key = items.run_key and lists.item_key = items.item_key
    group by lists.run_key, lists.model
),

-- A row is in the future of every case at or before it. A case's place among its tick's rows says how many came earlier,
-- so no row meets every case and no window spans the log. Training and validation rows are counted apart.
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
),

future_rows as (
    select
        run_key,
        sum(future_pairs) filter (where is_train) / nullif(sum(all_pairs) filter (where is_train), 0) as train_share,
        sum(future_pairs) / sum(all_pairs) as non_test_share
    from pairs
    group by run_key
    having sum(all_pairs) > 0
)

select
    runs.cohort,
    models.model,
    coalesce(listed_items.future_item_share, 0) as future_item_share,
    round(case
        when models.kind = 'own' then null
        when models.model = 'most_pop' or fits.used_validation then future_rows.non_test_share
        when models.kind = 'learned' then future_rows.train_share
        else 0
    end, 10) as future_row_share
from {{ ref('int_recaudit__run_models') }} as models
inner join runs on models.run_key = runs.run_key
inner join future_rows on models.run_key = future_rows.run_key
left join {{ ref('int_recaudit__fits') }} as fits on models.run_key = fits.run_key and models.model = fits.model
left join listed_items on models.run_key = listed_items.run_key and models.model = listed_items.model
order by models.run_key, models.model_order
