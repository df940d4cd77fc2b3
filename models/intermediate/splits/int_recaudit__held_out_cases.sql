-- The cases of every split but the backtest.
{%- set picks_cases = recaudit.setting('split') != 'global_time' %}

with held_out as (
    select
        run_key,
        fold_key,
        user_key,
        min(occurred_us) as first_us,
        min(user_position) as first_position,
        count(distinct item_key) as targets
    from {{ ref('int_recaudit__held_out_rows') }}
    group by run_key, fold_key, user_key
),

histories as (
    select
        run_key,
        user_key,
        count(*) filter (where is_seen) as seen_rows,
        max(occurred_us) filter (where is_seen) as last_us
    from {{ ref('int_recaudit__run_rows') }}
    where split != 'backtest'
    group by run_key, user_key
    having seen_rows > 0
),

cases as (
    select /*+ broadcast(runs, log_cuts) */
        held_out.*,
        case
            when runs.split != 'global_time' then held_out.first_us
            when held_out.fold_key = 0 then log_cuts.validation_from
            else log_cuts.test_from
        end as as_of_us,
        histories.seen_rows,
        histories.last_us
    from held_out
    inner join histories on held_out.run_key = histories.run_key and held_out.user_key = histories.user_key
    inner join {{ ref('int_recaudit__runs') }} as runs on held_out.run_key = runs.run_key
    left join {{ ref('int_recaudit__log_cuts') }} as log_cuts on runs.tuned_on_run_key = log_cuts.run_key
    where case
        when held_out.fold_key = 0 then held_out.first_position > 1
        else {{ recaudit.lies_between('first_us', 'first_us', 'test_from', 'test_until') if picks_cases else 'true' }}
    end
)

select
    cases.run_key,
    {{ recaudit.case_key('cases.user_key', 'cases.fold_key') }} as case_key,
    {{ recaudit.case_id(recaudit.instant_text('cases.as_of_us'), 'users.user_id') }} as case_id,
    cases.fold_key,
    cases.user_key,
    cases.as_of_us,
    case when cases.fold_key = 0 then cases.first_position - 1 else {{ 2 ** 31 - 1 }} end as history_end,
    case when cases.fold_key = 0 then cases.first_position - 1 else cases.seen_rows end as history_rows,
    case when cases.fold_key > 0 then cases.last_us end as history_last_us,
    cases.targets
from cases
inner join {{ ref('int_recaudit__users') }} as users on cases.user_key = users.user_key
