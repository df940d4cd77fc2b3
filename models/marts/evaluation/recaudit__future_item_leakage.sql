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

-- A row is in the future of every case at or before it. Those are counted within its day, then over earlier days,
-- so that no row meets every case and no window spans the log.
events as (
    select
        run_key,
        part,
        occurred_us
    from {{ ref('int_recaudit__run_rows') }}
    where is_counted and run_key in (select runs.run_key from runs)

    union all

    select
        run_key,
        'case' as part,
        as_of_us as occurred_us
    from cases
),

within_days as (
    select
        run_key,
        part,
        {{ recaudit.day_of('occurred_us') }} as day,
        sum(case when part = 'case' then 1 else 0 end) over (
            partition by run_key, {{ recaudit.day_of('occurred_us') }} order by occurred_us
        ) as cases_so_far
    from events
),

days as (
    select
        run_key,
        part,
        day,
        count(*) as events,
        avg(cases_so_far) as cases_so_far
    from within_days
    group by run_key, part, day
),

across_days as (
    select
        run_key,
        part,
        events,
        cases_so_far + coalesce(sum(case when part = 'case' then events end) over (
            partition by run_key order by day range between unbounded preceding and 1 preceding
        ), 0) as cases_so_far
    from days
),

future_rows as (
    select
        run_key,
        sum(events) filter (where part = 'case') as cases,
        sum(events * cases_so_far) filter (where part = 'train')
        / sum(events) filter (where part = 'train') as cases_before_train_row,
        sum(events * cases_so_far) filter (where part != 'case')
        / sum(events) filter (where part != 'case') as cases_before_any_row
    from across_days
    group by run_key
)

select
    runs.cohort,
    models.model,
    coalesce(listed_items.future_item_share, 0) as future_item_share,
    round(case
        when models.kind = 'own' then null
        when models.model = 'most_pop' or fits.used_validation then future_rows.cases_before_any_row
        when models.kind = 'learned' then future_rows.cases_before_train_row
        else 0
    end / future_rows.cases, 10) as future_row_share
from {{ ref('int_recaudit__run_models') }} as models
inner join runs on models.run_key = runs.run_key
inner join future_rows on models.run_key = future_rows.run_key
left join {{ ref('int_recaudit__fits') }} as fits on models.run_key = fits.run_key and models.model = fits.model
left join listed_items on models.run_key = listed_items.run_key and models.model = listed_items.model
where future_rows.cases > 0
order by models.run_key, models.model_order
