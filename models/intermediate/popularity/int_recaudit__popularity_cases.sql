-- The live baselines but `decay_pop` count the rows in a window. That of `as_of_pop` reaches back to the log's start.
{%- set key, period_us = recaudit.model_key, recaudit.period_us() %}
{%- set recent_us = recaudit.setting('recent_periods') * period_us %}

with planned as (
    select distinct
        run_key,
        case when model = 'personal_pop' then {{ key('decay_pop') }} else model_key end as model_key
    from {{ ref('int_recaudit__planned_models') }}
    where made_by = 'counts' or model = 'personal_pop'
),

whole_log as (
    select greatest(max(cases.as_of_us - span.first_us), {{ period_us }}) as window_us
    from {{ ref('int_recaudit__cases') }} as cases
    cross join {{ ref('int_recaudit__log_span') }} as span
),

baselines as (
    select
        planned.*,
        cast(case planned.model_key
            when {{ key('as_of_pop') }} then whole_log.window_us
            when {{ key('recent_pop') }} then least({{ recent_us }}, whole_log.window_us)
            when {{ key('tuned_pop') }} then chosen.window_us
            else {{ period_us }}
        end as bigint) as window_us
    from planned
    inner join {{ ref('int_recaudit__chosen_windows') }} as chosen on planned.run_key = chosen.run_key
    cross join whole_log
),

lists as (
    {{ recaudit.seated_lists(ref('int_recaudit__requests'), 'baselines') }}
)

select * from lists
