-- What stands in the way of any verdict on this log and split, as sentences.
{%- set split = recaudit.setting('split') %}

with log_columns as (
    select
        max(column_name) filter (where role = 'user') as user_column,
        max(column_name) filter (where role = 'sequence' and not is_named) as guessed_sequence
    from {{ ref('stg_recaudit__log_columns') }}
)

select
    concat(
        printf(
            ' %.0f%% of the targets share an instant with rows that the model saw, or come under a second after them, '
            || 'so it may only be completing baskets. ',
            100 * summary.tied_target_share
        ),
        {% if split in ('leave_last_out', 'user_ratio', 'random') -%}
            'Set recaudit_split to last_instant or backtest, which keep an instant whole. ',
        {% endif -%}
        case
            when log_columns.guessed_sequence is null
                then 'If the lines of a basket are moments apart, set recaudit_time_step, as to "1 minute".'
            else printf(
                'The column %s was taken as a sequence by its name. If it only numbers the lines of a basket, set '
                || 'recaudit_columns: {sequence: none}. If it orders separate choices, name it there as the sequence.',
                log_columns.guessed_sequence
            )
        end
    ) as about_baskets,
    case when heaviest.user_id is not null then concat(
        printf(' One user has %.0f%% of the rows, as a bot would, and can decide ', 100 * heaviest.row_share),
        'what is popular. To drop them, add this to recaudit_where: ',
        {{ recaudit.quoted_column('log_columns.user_column') }}, ' <> ',
        {{ recaudit.quoted_value('heaviest.user_id') }}, '.'
    ) end as about_heavy_user
from {{ ref('recaudit__split_summary') }} as summary
cross join log_columns
left join {{ ref('int_recaudit__heaviest_user') }} as heaviest on true
where summary.cohort = 'all'
