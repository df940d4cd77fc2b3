{%- set source = 'the synthetic demo log' if recaudit.reads_demo() else recaudit.source_text('log') %}
{%- set catalogue, own_lists = recaudit.source_text('items'), recaudit.source_text('own_lists') %}

with log_columns as (
    select * from {{ ref('stg_recaudit__log_columns') }}
    where role != 'event'
),

roles as (
    select
        concat(
            {{ recaudit.literal('Read ' ~ source ~ ', taking ') }},
            {{ recaudit.joined(
                "printf('%s as the %s', case when is_placed then concat('column ', position) else column_name end, role)",
                ', ', 'position, role'
            ) }},
            '.',
            {{ recaudit.literal(' Catalogue: ' ~ catalogue ~ '.' if catalogue else '') }},
            {{ recaudit.literal(' Own lists: ' ~ own_lists ~ '.' if own_lists else '') }}
        ) as sentence
    from log_columns
),

funnel as (
    select
        *,
        max(interactions) over () as rows_read
    from {{ ref('recaudit__input_funnel') }}
),

losses as (
    select
        concat(
            'Of ', {{ recaudit.counted('max(rows_read)', 'row') }}, ', left out: ',
            {% set loss -%}
                printf('%,d (%s) %s', removed, {{ recaudit.percent('removed / rows_read') }}, case step
                    when 'bad_rows' then 'that are unreadable'
                    when 'missing_fields' then 'without a user, an item or a time'
                    when 'where' then 'by recaudit_where'
                    when 'min_rating' then 'by recaudit_min_rating'
                    when 'user_window' then 'of users outside the window'
                    when 'repeats' then 'as repeats'
                    when 'minimum_counts' then 'by the minimum counts'
                end)
            {%- endset -%}
            {{ recaudit.joined(loss, '; ', 'step_order') }},
            '.'
        ) as sentence
    from funnel
    where removed > 0
    having count(*) > 0
),

summary as (
    select * from {{ ref('recaudit__dataset_summary') }}
    where cohort = 'all'
),

log_size as (
    select
        concat(
            case when exists (select 1 from losses) then 'That leaves ' else 'No row was left out: ' end,
            {{ recaudit.counted('interactions', 'row') }}, ', ', {{ recaudit.counted('users', 'user') }}, ' and ',
            {{ recaudit.counted('items', 'item') }}, ', from ', {{ recaudit.day_text('first_at') }}, ' to ',
            {{ recaudit.day_text('last_at') }}, '.'
        ) as sentence
    from summary
),

folds as (
    select
        count(*) as folds,
        min(starts_at) as starts_at
    from {{ ref('recaudit__folds') }}
    where cohort = 'all'
),

scored as (
    select
        concat(
            'Scored ', {{ recaudit.counted('splits.test_cases', 'case') }}, ' of ',
            {{ recaudit.counted('splits.test_users', 'user') }},
            ', on {{ recaudit.predicted() }}, ',
            {% if recaudit.is_backtest() -%}
                'in a backtest of ', {{ recaudit.counted('folds.folds', 'fold') }}, ' from ',
                {{ recaudit.day_text('folds.starts_at') }},
                ', at most {{ recaudit.setting("cases_per_user") }} per user and fold.',
            {% else -%}
                'under the {{ recaudit.setting("split") }} split.',
            {% endif -%}
            case
                when summary.users = splits.test_users then ' Every user was scored.'
                else concat(
                    ' Not scored: ', {{ recaudit.counted('summary.users - splits.test_users', 'user') }},
                    {% if recaudit.is_backtest() or recaudit.setting('split') == 'global_time' -%}
                        ' with nothing in the test period, or nothing earlier to go on.'
                    {% else -%}
                        ' with too short a history, or with no row to test.'
                    {% endif -%}
                )
            end
        ) as sentence
    from {{ ref('recaudit__split_summary') }} as splits
    inner join summary on splits.cohort = summary.cohort
    cross join folds
)

{{ recaudit.stack_sentences(['roles', 'losses', 'log_size', 'scored']) }}
