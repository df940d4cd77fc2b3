{{ config(post_hook=[
    "{{ recaudit.check_malformed_lines('own_lists') }}",
    "{{ recaudit.check_has_rows('own_lists') }}",
    "{{ recaudit.check_model_names() }}",
]) }}

{%- do recaudit.after_destination() %}
{%- set input = recaudit.open_input('own_lists') %}
{%- set order_role = recaudit.list_order_role(input) %}
{%- set matched_by = recaudit.list_match(input) %}
{%- set owner = 'case' if matched_by == 'case_id' else 'user' %}
{%- set has_typed_time = input.types.get(input.roles.as_of, '').startswith(('TIMESTAMP', 'DATE')) %}

with input_rows as (
    select
        {% if 'model' in input.roles -%}
            {{ recaudit.clean_text(recaudit.role_text(input, 'model')) }} as model,
        {% else -%}
            {{ input.origin }} as model,
        {% endif -%}
        {{ recaudit.role_id(input, owner) }} as list_id,
        {% if matched_by != 'as_of' -%}
            cast(null as bigint) as as_of_us,
        {% elif has_typed_time -%}
            {{ recaudit.to_us(recaudit.identifier(input.roles.as_of)) }} as as_of_us,
        {% else -%}
            {{ recaudit.parse_plain_time(recaudit.clean_text(recaudit.role_text(input, 'as_of'))) }} as as_of_us,
        {% endif -%}
        {{ recaudit.role_id(input, 'item') }} as item_id,
        {{ recaudit.role_text(input, order_role) }} as order_text
    from {{ input.rows }} as given
),

-- A row with neither item nor order is a blank line, or a user whose list is empty.
entries as (
    select
        *,
        {{ recaudit.as_number('order_text', input) }} as order_number
    from input_rows
    where item_id is not null or trim(order_text) <> ''
),

checked as (
    select
        *,
        case
            when model is null or list_id is null or item_id is null
                then 'has a row without a model, a {{ owner }} or an item. Fill it in or remove it.'
            when {{ recaudit.matches('lower(model)', recaudit.built_in_models() | join('|')) }}
                then 'has the name of a built-in model. Rename it in the model column, or rename the file.'
            when
                {{ recaudit.is_rounded_id('list_id') }}
                or {{ recaudit.is_rounded_id('item_id') }}
                then 'has an id that has lost digits. Export the ids as text.'
            when as_of_us is null and {{ (matched_by == 'as_of') | lower }}
                then 'has an as_of that is missing, or no time. Write it as in 2024-03-31T12:00:00Z.'
            when order_number is null
                then
                    'has the {{ order_role }} "' || coalesce(left(order_text, 80), '') || '", which is NaN, missing or '
                    || 'not plainly a number. Give every row a number.'
        end as problem
    from entries
)

select
    model,
    '{{ matched_by }}' as matched_by,
    list_id,
    as_of_us,
    item_id,
    case
        when problem is null then {{ 'order_number' if order_role == 'rank' else '0 - order_number' }}
        else {{ recaudit.raise_error(
            "concat('In the own lists, the model \"', model, '\" ', problem, "
            ~ "' See " ~ owner ~ " \"', list_id, '\", item \"', item_id, '\".')"
        ) }}
    end as list_order
from checked
