{%- set shortest_us, fixed_us = recaudit.duration_to_us('15 minutes'), recaudit.duration_us('tuned_window') %}

with steps as (
    select {{ recaudit.explode(recaudit.series(0, 0 if fixed_us else 30)) }} as step
),

windows as (
    select
        steps.step,
        {{ fixed_us or shortest_us }} * (cast(1 as bigint) << cast(steps.step as int)) as window_us
    from steps
    cross join {{ ref('int_recaudit__log_span') }} as span
    where steps.step = 0 or {{ shortest_us }} * power(2, steps.step - 1) < span.last_us - span.first_us
)

-- Each window goes as a model of its own, under a key that no real one has.
select
    runs.run_key,
    cast(-windows.step as int) as model_key,
    windows.window_us
from {{ ref('int_recaudit__runs') }} as runs
cross join windows
where runs.is_unchanged and {{ recaudit.asks_for('tuned_pop') | lower }}
