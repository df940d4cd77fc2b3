-- Signs that the log was not read as it was meant.
{%- set worrying_share, most_kinds = 0.05, 8 %}

with log_columns as (
    select * from {{ ref('stg_recaudit__log_columns') }}
),

examples as (
    select
        (select min(users.user_id) from {{ ref('int_recaudit__users') }} as users) as user_id,
        (select min(items.item_id) from {{ ref('int_recaudit__items') }} as items) as item_id,
        first_at
    from {{ ref('recaudit__dataset_summary') }}
    where cohort = 'all'
),

guesses as (
    select
        log_columns.position,
        printf('column %d is the %s', log_columns.position, log_columns.role) as guess,
        case log_columns.role
            when 'user' then printf(' (such as %s)', left(examples.user_id, 40))
            when 'item' then printf(' (such as %s)', left(examples.item_id, 40))
            when 'time' then printf(' (such as %s)', cast(examples.first_at as string))
            else ''
        end as example
    from log_columns
    cross join examples
    where log_columns.is_placed and not log_columns.is_named
),

{%- set no_header = "'The log has no header, so it was assumed that %s. If not, set recaudit_columns.'" %}

assumed_columns as (
    select
        printf({{ no_header }}, {{ recaudit.joined('concat(guess, example)', ', ', 'position') }}) as sentence,
        printf({{ no_header }}, {{ recaudit.joined('guess', ', ', 'position') }}) as without_ids
    from guesses
    having count(*) > 0
),

incomplete_rows as (
    select
        concat(
            printf('%,d of the %,d rows lack a user, an item or a time, ', lacking.removed, given.interactions),
            'so the results say nothing about them. ',
            case
                when log_columns.alternative is null then 'Check that this is expected, as it is for guests.'
                else printf(
                    'If %s is a better user than %s, set recaudit_columns: {user: %s}.',
                    log_columns.alternative, log_columns.column_name, log_columns.alternative
                )
            end
        ) as sentence
    from {{ ref('recaudit__input_funnel') }} as lacking
    inner join {{ ref('recaudit__input_funnel') }} as given on given.step = 'read'
    inner join log_columns on log_columns.role = 'user'
    where lacking.step = 'missing_fields' and lacking.removed >= {{ worrying_share }} * given.interactions
),

kinds as (
    select
        event,
        count(*) as events,
        row_number() over (order by count(*) desc, event asc) as place
    from {{ ref('stg_recaudit__log') }}
    where event is not null and dropped_by is null
    group by event
),

-- A column of many values says something else than what kind of row this is.
mixed_events as (
    select
        printf(
            'Each row counts as a pick, but %s has %s. To count one kind, %s: %s = %s',
            log_columns.column_name,
            concat(
                {{ recaudit.joined(
                    "case when kinds.place <= " ~ most_kinds ~ " then printf('%,d %s', kinds.events, left(kinds.event, 40)) end",
                    ', ', 'kinds.place'
                ) }},
                case when count(*) > {{ most_kinds }} then ' and more' else '' end
            ),
            '{{ "add to" if recaudit.setting("where") else "set" }} recaudit_where',
            case
                when {{ recaudit.matches('log_columns.column_name', '[A-Za-z_]+') }} then log_columns.column_name
                else {{ recaudit.quoted_column('log_columns.column_name') }}
            end,
            {{ recaudit.quoted_value(
                "coalesce(min(case when " ~ recaudit.matches('lower(kinds.event)', 'purchase|buy|order|transaction')
                ~ ' then kinds.event end), min_by(kinds.event, kinds.place))'
            ) }}
        ) as sentence
    from kinds
    inner join log_columns on log_columns.role = 'event'
    group by log_columns.column_name
    having count(*) between 2 and 50
)

{{ recaudit.stack_sentences(['assumed_columns', 'incomplete_rows', 'mixed_events'], with_ids=['assumed_columns']) }}
