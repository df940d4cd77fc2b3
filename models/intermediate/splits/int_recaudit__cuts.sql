-- Where each user's history is cut in each run. A row's part follows from these, so no split is stored row by row.
{%- set split = recaudit.setting('split') %}
{%- set never = recaudit.never() %}
{%- set interactions = ref('int_recaudit__interactions') %}

with runs as (
    select * from {{ ref('int_recaudit__runs') }}
),

members as (
    select
        runs.run_key,
        runs.tuned_on_run_key,
        runs.experiment,
        runs.splits_anew,
        users.user_key,
        users.last_instant_first,
        case
            when
                runs.experiment like 'first_stage%'
                then least(users.interactions, {{ recaudit.setting('stage_size') }})
            else users.interactions
        end as last_position
    from {{ ref('int_recaudit__users') }} as users
    inner join runs on runs.cohort in ('all', users.cohort)
),

last_row_cuts as (
    select
        *,
        case when last_position >= 3 then last_position - 1 else {{ never }} end as validation_from,
        case when last_position >= 3 then last_position else {{ never }} end as test_from,
        {{ never }} as unused_from
    from members
),

{% if split == 'leave_last_out' %}
    configured_cuts as (
        select * from last_row_cuts
    )
{% elif split == 'last_instant' %}
    instants_before_last as (
        select
            interactions.user_key,
            interactions.instant_first
        from {{ interactions }} as interactions
        inner join {{ ref('int_recaudit__users') }} as users
            on interactions.user_key = users.user_key and interactions.user_position = users.last_instant_first - 1
        where users.interactions >= 3
    ),

    configured_cuts as (
        select
            members.*,
            case when before_last.instant_first > 1 then before_last.instant_first else {{ never }} end
                as validation_from,
            case when before_last.user_key is not null then members.last_instant_first else {{ never }} end
                as test_from,
            {{ never }} as unused_from
        from members
        left join instants_before_last as before_last on members.user_key = before_last.user_key
    )
{% elif split == 'user_ratio' %}
    histories as (
        select
            *,
            greatest(last_position - {{ recaudit.share_of('last_position', recaudit.setting('test_share')) }}, 1) as non_test_rows
        from members
    ),

    configured_cuts as (
        select
            *,
            greatest(non_test_rows - {{ recaudit.share_of('non_test_rows', 0.1) }}, 1) + 1 as validation_from,
            non_test_rows + 1 as test_from,
            {{ never }} as unused_from
        from histories
    )
{% else %}
    {%- set until_us = recaudit.setting_us('test_until') %}
    cohort_rows as {{ recaudit.inlined() }} (
        select
            members.run_key,
            interactions.{{ recaudit.split_order() }} as split_order
        from {{ interactions }} as interactions
        inner join members on interactions.user_key = members.user_key
        where members.experiment = 'none'
    ),

    ends as (
        select
            run_key,
            {{ never if until_us is none else until_us }} as cut
        from runs
        where experiment = 'none'
    ),

    test_starts as (
        {% if recaudit.setting('test_from') %}
            select
                run_key,
                {{ recaudit.setting_us('test_from') }} as cut
            from ends
        {% else %}
            {{ recaudit.share_cut('cohort_rows', 'ends', recaudit.setting('test_share')) }}
        {% endif %}
    ),

    validation_starts as (
        {{ recaudit.share_cut('cohort_rows', 'test_starts', 0.1) }}
    ),

    configured_cuts as (
        select /*+ broadcast(test_starts, validation_starts) */
            members.*,
            coalesce(validation_starts.cut, {{ never }}) as validation_from,
            coalesce(test_starts.cut, {{ never }}) as test_from,
            ends.cut as unused_from
        from members
        inner join ends on members.tuned_on_run_key = ends.run_key
        left join test_starts on members.tuned_on_run_key = test_starts.run_key
        left join validation_starts on members.tuned_on_run_key = validation_starts.run_key
    )
{% endif %}

{% for cuts, condition in [('configured_cuts', 'not splits_anew'), ('last_row_cuts', 'splits_anew')] %}
    select
        run_key,
        user_key,
        splits_anew,
        cast(last_position as int) as last_position,
        cast(validation_from as bigint) as validation_from,
        cast(test_from as bigint) as test_from,
        cast(unused_from as bigint) as unused_from
    from {{ cuts }}
    where {{ condition }}
    {{ 'union all' if not loop.last }}
{% endfor %}
