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
    select nullif(count(*), 0) as interactions from {{ ref('int_recaudit__counted_rows') }}
),

remaining as (
    select count(*) as interactions from {{ ref('int_recaudit__interactions') }}
),

{%- set steps = {
    'read': 'dropped.all_rows',
    'bad_rows': 'dropped.all_rows - dropped.unreadable',
    'missing_fields': 'dropped.all_rows - dropped.unreadable - dropped.incomplete',
    'where': 'dropped.all_rows - dropped.unreadable - dropped.incomplete - dropped.filtered',
    'min_rating': 'dropped.kept',
    'user_window': 'cast(in_window.interactions as bigint)',
    'repeats': 'coalesce(counted.interactions, remaining.interactions)',
    'minimum_counts': 'remaining.interactions',
} %}

totals as (
    select {{ recaudit.array(steps.values() | list) }} as after_step
    from dropped
    cross join in_window
    cross join counted
    cross join remaining
),

named (step_order, step) as (
    values {{ zip(range(1, steps | length + 1), steps) | join(', ') }}
),

steps as (
    select
        named.step_order,
        named.step,
        {{ recaudit.element('totals.after_step', 'named.step_order') }} as interactions
    from named
    cross join totals
)

select
    step_order,
    step,
    interactions,
    coalesce(lag(interactions) over (order by step_order) - interactions, 0) as removed
from steps
order by step_order
