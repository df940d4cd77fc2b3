{{ config(alias='input_funnel') }}

with dropped as (
    select
        count(*) as all_rows,
        count(case when dropped_by = 'unreadable' then 1 end) as unreadable,
        count(case when dropped_by = 'missing_fields' then 1 end) as incomplete,
        count(case when dropped_by = 'where' then 1 end) as filtered,
        count(case when dropped_by is null then 1 end) as kept
    from {{ ref('stg_recaudit__log') }}
),

in_window as (
    select sum(input_rows) as interactions
    from {{ ref('int_recaudit__user_keys') }}
    where in_window
),

counted as (
    select count(*) as interactions from {{ ref('int_recaudit__counted_rows') }}
),

remaining as (
    select count(*) as interactions from {{ ref('int_recaudit__interactions') }}
),

steps (step_order, step, interactions) as (
    select 1, 'read', all_rows from dropped
    union all
    select 2, 'bad_rows', all_rows - unreadable from dropped
    union all
    select 3, 'missing_fields', all_rows - unreadable - incomplete from dropped
    union all
    select 4, 'where', all_rows - unreadable - incomplete - filtered from dropped
    union all
    select 5, 'min_rating', kept from dropped
    union all
    select 6, 'user_window', cast(interactions as bigint) from in_window
    union all
    select 7, 'repeats', interactions from {{ 'counted' if recaudit.has_minimum_counts() == 'true' else 'remaining' }}
    union all
    select 8, 'minimum_counts', interactions from remaining
)

select
    step_order,
    step,
    interactions,
    coalesce(lag(interactions) over (order by step_order) - interactions, 0) as removed
from steps
order by step_order
