{{ config(post_hook=["{{ recaudit.check_malformed_lines('log') }}", "{{ recaudit.check_ids() }}"]) }}

{%- do recaudit.after_destination() %}
{%- set input = recaudit.open_input('log') %}
{%- set roles = input.roles %}
{%- set event = recaudit.event_column(input) %}
{%- do recaudit.check_finest_time(input) %}
{%- do recaudit.record_columns(input, event) %}
{%- set has_typed_time = not input.is_text and input.types[roles.time].startswith(('TIMESTAMP', 'DATE')) %}
{%- set format = recaudit.given_time_format().format or '' %}
{%- set guesses_format = not has_typed_time and not format %}
{%- set where = '' if input.is_absent else recaudit.setting('where') or '' %}
{%- set value = '' if input.is_absent else recaudit.setting('value') or '' %}
{%- set where_columns = recaudit.where_columns(input, where ~ ' ' ~ value) %}
{%- set keeps_order = recaudit.setting('tie_break') == 'file_order' %}
{%- set min_rating = recaudit.setting('min_rating') %}

-- The only pass over the input. The prefix keeps our names apart from those that `where` uses.
with input_rows as (
    select
        {{ recaudit.unless_blank(recaudit.column_text(input, roles.user)) }} as recaudit_user,
        {{ recaudit.unless_blank(recaudit.column_text(input, roles.item)) }} as recaudit_item,
        {% if has_typed_time -%}
            {{ recaudit.to_us(recaudit.identifier(roles.time)) }} as recaudit_typed_us,
        {% endif -%}
        {{ recaudit.column_text(input, roles.time) }} as recaudit_time,
        {% for column in where_columns -%}
            {{ column.value }} as {{ recaudit.identifier(column.name) }},
        {% endfor -%}
        {% for column in where_columns if column.kind -%}
            given.{{ recaudit.identifier(column.name) }} as recaudit_compared_{{ loop.index }},
        {% endfor -%}
        {{ adapter.dispatch('input_position', 'recaudit')(input) if keeps_order else 'null' }} as recaudit_order,
        cast({{ recaudit.identifier(event) if event else 'null' }} as string) as recaudit_event,
        {{ recaudit.segment_values(input) }} as recaudit_segments,
        {{ recaudit.column_text(input, roles.rating) }} as recaudit_rating,
        {{ recaudit.column_text(input, roles.sequence) }} as recaudit_sequence
    from {{ keeps_order and input.rows_with_file or input.rows }} as given
),

named as (
    select
        recaudit_user as user_id,
        recaudit_item as item_id,
        recaudit_time as time_text,
        {{ 'recaudit_typed_us' if has_typed_time else 'cast(null as bigint)' }} as typed_us,
        -- A cast that fails is slow, so it is not tried on a clock.
        case
            when {{ guesses_format | lower }} and not contains(recaudit_time, ':')
                then try_cast(recaudit_time as double)
        end as any_number,
        recaudit_rating as rating_text,
        {{ recaudit.as_number('recaudit_rating', input) if min_rating is not none else 'null' }} as rating,
        recaudit_sequence as sequence_text,
        {{ recaudit.as_number('recaudit_sequence', input, 'decimal(38, 9)') }} as sequence_number,
        recaudit_order as file_order,
        recaudit_event as event,
        recaudit_segments as segments,
        try_cast((
            {{ value or 'null' }}
        ) as double) as row_value,
        case
            {% for column in where_columns if column.kind -%}
                {% set text = recaudit.clean_text('recaudit_compared_' ~ loop.index) -%}
                when {{ recaudit.identifier(column.name) }} is null and {{ text }} is not null
                    then {{ recaudit.value_problem(column.name, text,
                        'is not the ' ~ column.kind ~ ' that recaudit_where ' ~ ('or recaudit_value ' if value) ~ 'needs.'
                        ~ (' Set recaudit_time_format.' if column.name == roles.time)) }}
            {% endfor -%}
            when false then ''
        end as where_problem,
        (
            {{ where or 'true' }}
        ) as meets_where
    from input_rows
),

-- A number is settled here, so only the other rows pay for parsing text.
numbered as (
    select
        *,
        case when abs(any_number) < 1e30 then any_number end as time_number,
        case
            when typed_us is not null or abs(any_number) < 1e30 then null
            else {{ recaudit.clean_text('time_text') }}
        end as date_text
    from named
),

dated as (
    select
        *,
        coalesce(typed_us, {{ recaudit.parse_log_time('date_text') }}) as dated_us,
        case when dated_us is null and {{ guesses_format | lower }} then date_text end as undated_text
    from numbered
),

read_both_ways as (
    select
        *,
        {{ recaudit.parse_date_and_clock('undated_text', ['%d/%m/%Y', '%d.%m.%Y', '%d-%m-%Y']) }} as day_first_us,
        {{ recaudit.parse_date_and_clock('undated_text', ['%m/%d/%Y', '%m.%d.%Y', '%m-%d-%Y']) }} as month_first_us
    from dated
),

checked as (
    select
        *,
        case
            -- BST is Britain's and Bangladesh's. Such rows are never skipped, since they would be a whole season.
            when
                date_text is not null and (dated_us is null or {{ ('%Z' in format) | lower }})
                and {{ recaudit.matches(
                    'date_text', '(?i).*[a-z].*' if '%Z' in format else '.*:.*[0-9 ][A-Z]{3,5}( [0-9]{4})?'
                ) }}
                and not {{ recaudit.matches('date_text', '.*(UTC|GMT|[0-9]Z$|[a-z]/[A-Z]).*') }}
                then {{ recaudit.raise_error(recaudit.value_problem(roles.time, 'date_text',
                    'abbreviates its zone, which can mean several. Write offsets such as +01:00, or names such as '
                    ~ 'Europe/London with %Z in recaudit_time_format.')) }}
            when date_text is not null and coalesce(dated_us, day_first_us, month_first_us) is null
                then {{ recaudit.value_problem(roles.time, 'date_text',
                    'is not a time. If times are spelled so, set recaudit_time_format, such as "%d/%m/%y %H:%M".'
                    if guesses_format or has_typed_time else 'does not fit recaudit_time_format.') }}
            {% for role in ['user', 'item'] -%}
                when {{ recaudit.is_rounded_id(role ~ '_id') }}
                    then {{ recaudit.value_problem(
                        roles[role], recaudit.clean_text(role ~ '_id'),
                        'is an id that has lost digits. Export the column as text.'
                    ) }}
            {% endfor -%}
            {% if 'sequence' in roles -%}
                when sequence_number is null and trim(sequence_text) <> ''
                    then {{ recaudit.value_problem(roles.sequence, 'sequence_text', 'is not a number.') }}
            {% endif -%}
            {% if min_rating is not none -%}
                when rating is null and trim(rating_text) <> ''
                    then {{ recaudit.value_problem(roles.rating, 'rating_text', 'is not a number.') }}
            {% endif -%}
            {% if input.options.ignore_errors and input.format == 'json' -%}
                when coalesce(user_id, item_id, time_text) is null then 'Their lines are not JSON objects.'
            {% endif -%}
            else where_problem
        end as problem
    from read_both_ways
)

-- Even a column of nulls takes time to store, so columns are shared where they can be, and left out when unused.
select
    user_id,
    item_id,
    time_number,
    -- A double cannot hold a count of nanoseconds to the microsecond.
    case
        when time_number >= 1e16 then {{ recaudit.divide_whole('try_cast(time_text as bigint)', 1000) }}
        else coalesce(dated_us, day_first_us)
    end as time_us,
    coalesce(dated_us, month_first_us) as month_first_us,
    {% if 'sequence' in roles -%}
        sequence_number,
    {% endif -%}
    {% if keeps_order -%}
        file_order,
    {% endif -%}
    {% if event -%}
        event,
    {% endif -%}
    {% if recaudit.has_details() -%}
        segments,
        case when abs(row_value) < 1e18 then row_value end as value,
    {% endif -%}
    case
        when problem is not null then problem
        when user_id is null or item_id is null then 'missing_fields'
        when time_number is null and dated_us is null and date_text is null then 'missing_fields'
        when meets_where is not true then 'where'
        when {{ 'false' if min_rating is none else 'rating is null or rating < ' ~ min_rating }} then 'min_rating'
    end as left_out_for
from checked
