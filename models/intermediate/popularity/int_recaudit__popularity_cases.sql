with planned as (
    select distinct
        run_key,
        case when model = 'personal_pop' then {{ recaudit.model_key('decay_pop') }} else model_key end as model_key
    from {{ ref('int_recaudit__planned_models') }}
    where made_by = 'counts' or model = 'personal_pop'
),

baselines as (
    select
        planned.*,
        case
            when planned.model_key = {{ recaudit.model_key('tuned_pop') }} then chosen.window_us
            else {{ recaudit.period_us() }}
        end as window_us
    from planned
    inner join {{ ref('int_recaudit__chosen_windows') }} as chosen on planned.run_key = chosen.run_key
),

lists as (
    {{ recaudit.seated_lists(ref('int_recaudit__requests'), 'baselines') }}
)

select * from lists
