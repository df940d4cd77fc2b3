-- For the splits that cut a cohort's whole log at one time, or at one draw.
{%- set never, monday_us = recaudit.never(), recaudit.iso_to_us('1970-01-05') %}
{%- set until_us, window_us = recaudit.setting_us('test_until'), recaudit.duration_us('refit_every') %}

with ends as (
    select
        runs.run_key,
        runs.cohort,
        least(
            {{ never if until_us is none else until_us }},
            case when runs.split = 'backtest' then span.stray_from_us else {{ never }} end
        ) as cut
    from {{ ref('int_recaudit__runs') }} as runs
    cross join {{ ref('int_recaudit__log_span') }} as span
    where runs.is_unchanged and {{ (recaudit.split_order() != 'user_position') | lower }}
),

used_rows as {{ recaudit.inlined() }} (
    select /*+ broadcast(ends) */
        ends.run_key,
        interactions.{{ recaudit.split_order() }} as split_order
    from {{ ref('int_recaudit__interactions') }} as interactions
    inner join {{ ref('int_recaudit__users') }} as users on interactions.user_key = users.user_key
    inner join ends on ends.cohort in ('all', users.cohort)
    where interactions.{{ recaudit.split_order() }} < ends.cut
),

{% if recaudit.setting('test_from') %}
    test_starts as (
        select
            run_key,
            {{ recaudit.setting_us('test_from') }} as cut
        from ends
    ),
{% elif window_us %}
    windows as (
        select
            run_key,
            {{ recaudit.time_bucket('(split_order - ' ~ monday_us ~ ')', window_us) }} as window_key,
            count(*) as interactions
        from used_rows
        group by 1, 2
    ),

    halves as (
        select
            *,
            2 * sum(interactions) over (partition by run_key order by window_key)
            >= sum(interactions) over (partition by run_key) as ends_in_second_half
        from windows
    ),

    test_starts as (
        select
            run_key,
            {{ monday_us }} + {{ window_us }} * (1 + greatest(
                max(window_key) - {{ recaudit.setting('folds') }}, min(window_key) filter (where ends_in_second_half)
            )) as cut
        from halves
        group by run_key
    ),
{% else %}
    test_starts as (
        {{ recaudit.share_cut('used_rows', recaudit.setting('test_share')) }}
    ),
{% endif %}

earlier_rows as {{ recaudit.inlined() }} (
    select /*+ broadcast(test_starts) */ used_rows.*
    from used_rows
    inner join test_starts on used_rows.run_key = test_starts.run_key
    where used_rows.split_order < test_starts.cut
),

validation_starts as (
    {{ recaudit.share_cut('earlier_rows', 0.1) }}
)

select
    ends.run_key,
    cast(coalesce(validation_starts.cut, {{ never }}) as bigint) as validation_from,
    cast(coalesce(test_starts.cut, {{ never }}) as bigint) as test_from,
    ends.cut as unused_from
from ends
left join test_starts on ends.run_key = test_starts.run_key
left join validation_starts on ends.run_key = validation_starts.run_key
