{{ config(post_hook=["{{ recaudit.check_malformed_lines('log') }}", "{{ recaudit.check_null_words() }}"]) }}

{%- do recaudit.after_destination() %}
{%- set input = recaudit.open_input('log') %}
{%- set roles = input.roles %}
{%- do recaudit.record_columns(input) %}
{%- set has_typed_time = input.types[roles.time].startswith(('TIMESTAMP', 'DATE')) %}
{%- set guesses_format = not has_typed_time and not recaudit.given_time_format().format %}
{%- set where_columns = recaudit.where_columns(input) %}
{%- set keeps_order = recaudit.setting('tie_break') == 'file_order' %}
{%- set event = recaudit.event_column(input) %}
{%- set min_rating = recaudit.setting('min_rating') %}

-- The only pass over the input. The prefix keeps our names apart from those that `where` uses.
with input_rows as (
    select
        {{ recaudit.role_id(input, 'user') }} as recaudit_user,
        {{ recaudit.role_id(input, 'item') }} as recaudit_item,
        {% if has_typed_time -%}
            {{ recaudit.to_us(recaudit.identifier(roles.time)) }} as recaudit_typed_us,
        {% endif -%}
        {{ recaudit.role_text(input, 'time') }} as recaudit_time,
        {{ recaudit.where_inputs(where_columns) }}
        {{ recaudit.input_position() if keeps_order else 'null' }} as recaudit_order,
        cast({{ recaudit.identifier(event) if event else 'null' }} as string) as recaudit_event,
        {{ recaudit.segment_values(input) }} as recaudit_segments,
        {{ recaudit.role_text(input, 'rating') }} as recaudit_rating,
        {{ recaudit.role_text(input, 'sequence') }} as recaudit_sequence
    from {{ input.rows }} as given
),

named as (
    select
        recaudit_user as user_id,
        recaudit_item as item_id,
        recaudit_time as time_text,
        {{ 'recaudit_typed_us' if has_typed_time else 'cast(null as bigint)' }} as typed_us,
        {{ 'try_cast(recaudit_time as double)' if guesses_format else 'cast(null as double)' }} as any_number,
        recaudit_rating as rating_text,
        {{ recaudit.as_number('recaudit_rating', input) if min_rating is not none else 'null' }} as rating,
        recaudit_sequence as sequence_text,
        {{ recaudit.as_number('recaudit_sequence', input, 'decimal(38, 9)') }} as sequence_number,
        recaudit_order as file_order,
        recaudit_event as event,
        recaudit_segments as segments,
        try_cast((
            {{ recaudit.value_expression(input) or 'null' }}
        ) as double) as row_value,
        {{ recaudit.where_problem(input, where_columns) }} as where_problem,
        (
            {{ recaudit.where_condition(input) }}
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
        {{ recaudit.parse_day_first('undated_text') }} as day_first_us,
        {{ recaudit.parse_month_first('undated_text') }} as month_first_us
    from dated
),

checked as (
    select
        *,
        case
            when date_text is not null and coalesce(dated_us, day_first_us, month_first_us) is null
                then {{ recaudit.value_problem(roles.time, 'date_text',
                    'is not a time. If times are spelled so, set recaudit_time_format, such as "%d/%m/%y %H:%M".'
                    if guesses_format or has_typed_time else 'does not fit recaudit_time_format.') }}
            when {{ recaudit.is_rounded_id('user_id') }} then {{ recaudit.rounded_id_problem(roles.user, 'user_id') }}
            when {{ recaudit.is_rounded_id('item_id') }} then {{ recaudit.rounded_id_problem(roles.item, 'item_id') }}
            {% if 'sequence' in roles -%}
                when sequence_number is null and trim(sequence_text) <> ''
                    then {{ recaudit.value_problem(roles.sequence, 'sequence_text', 'is not a number.') }}
            {% endif -%}
            {% if min_rating is not none -%}
                when rating is null and trim(rating_text) <> ''
                    then {{ recaudit.value_problem(roles.rating, 'rating_text', 'is not a number.') }}
            {% endif -%}
            {% if input.options.ignore_errors and input.reader == 'read_json' -%}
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
