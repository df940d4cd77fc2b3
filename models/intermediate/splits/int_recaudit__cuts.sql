-- Where each user's history is cut in each run. A row's part follows from these, so no split is stored row by row.
{%- set never = recaudit.never() %}
{%- set splits = recaudit.experiment_plan() | map(attribute='split') | list %}

with members as (
    select
        runs.run_key,
        runs.tuned_on_run_key,
        runs.split,
        runs.models,
        runs.is_unchanged,
        users.user_key,
        users.last_instant_first,
        case
            when
                runs.experiment like 'first_stage%'
                then least(users.interactions, {{ recaudit.setting('stage_size') }})
            else users.interactions
        end as last_position
    from {{ ref('int_recaudit__users') }} as users
    inner join {{ ref('int_recaudit__runs') }} as runs on runs.cohort in ('all', users.cohort)
),

last_row_cuts as (
    select
        *,
        case when last_position >= 3 then last_position - 1 end as validation_from,
        case when last_position >= 3 then last_position end as test_from,
        {{ never }} as unused_from
    from members
    where split = 'leave_last_out'
),

instants_before_last as (
    select
        interactions.user_key,
        interactions.instant_first
    from {{ ref('int_recaudit__interactions') }} as interactions
    inner join {{ ref('int_recaudit__users') }} as users
        on interactions.user_key = users.user_key and interactions.user_position = users.last_instant_first - 1
    where users.interactions >= 3 and {{ ('last_instant' in splits) | lower }}
),

last_instant_cuts as (
    select
        members.*,
        nullif(before_last.instant_first, 1) as validation_from,
        case when before_last.user_key is not null then members.last_instant_first end as test_from,
        {{ never }} as unused_from
    from members
    left join instants_before_last as before_last on members.user_key = before_last.user_key
    where members.split = 'last_instant'
),

ratio_histories as (
    select
        *,
        greatest(last_position - {{ recaudit.share_of('last_position', recaudit.setting('test_share')) }}, 1)
            as non_test_rows
    from members
    where split = 'user_ratio'
),

ratio_cuts as (
    select
        *,
        greatest(non_test_rows - {{ recaudit.share_of('non_test_rows', 0.1) }}, 1) + 1 as validation_from,
        non_test_rows + 1 as test_from,
        {{ never }} as unused_from
    from ratio_histories
),

whole_log_cuts as (
    select /*+ broadcast(log_cuts) */
        members.*,
        log_cuts.validation_from,
        log_cuts.test_from,
        log_cuts.unused_from
    from members
    inner join {{ ref('int_recaudit__log_cuts') }} as log_cuts on members.tuned_on_run_key = log_cuts.run_key
    where members.split in ('backtest', 'global_time', 'random')
)

{% for cuts in ['last_row_cuts', 'last_instant_cuts', 'ratio_cuts', 'whole_log_cuts'] %}
    select
        run_key,
        split,
        models,
        is_unchanged,
        user_key,
        {{ (cuts != 'whole_log_cuts') | lower }} as is_by_position,
        cast(last_position as int) as last_position,
        coalesce(validation_from, {{ never }}) as validation_from,
        coalesce(test_from, {{ never }}) as test_from,
        unused_from,
        -- In a backtest, test rows become known too, each in its time.
        least(unused_from, coalesce(case when split != 'backtest' then test_from end, {{ never }})) as known_until
    from {{ cuts }}
    {{ 'union all' if not loop.last }}
{% endfor %}
