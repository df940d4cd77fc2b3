{{ config(post_hook=[
    "{{ recaudit.check_malformed_lines('own_lists') }}",
    "{{ recaudit.check_has_rows('own_lists') }}",
    "{{ recaudit.check_model_names() }}",
]) }}

{%- set input = recaudit.open_input('own_lists') %}
{%- set order_role = recaudit.list_order_role(input) %}
{%- set built_in = recaudit.known_settings().baselines.of + recaudit.known_settings().learned_models.of %}

with input_rows as (
    select
        {% if 'model' in input.roles -%}
            {{ recaudit.clean_text(recaudit.role_text(input, 'model')) }} as model,
        {% else -%}
            {{ input.origin }} as model,
        {% endif -%}
        {{ recaudit.role_id(input, 'user') }} as user_id,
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
            when model is null or user_id is null or item_id is null
                then 'has a row without a model, a user or an item. Fill it in or remove it.'
            when {{ recaudit.matches('lower(model)', built_in | join('|')) }}
                then 'has the name of a built-in model. Rename it in the model column, or rename the file.'
            when
                {{ recaudit.is_rounded_id('user_id') }}
                or {{ recaudit.is_rounded_id('item_id') }}
                then 'has an id that has lost digits. Export the ids as text.'
            when order_number is null
                then
                    'has the {{ order_role }} "' || coalesce(left(order_text, 80), '') || '", which is NaN, missing or '
                    || 'not plainly a number. Give every row a number.'
        end as problem
    from entries
)

select
    model,
    user_id,
    item_id,
    case
        when problem is null then {{ 'order_number' if order_role == 'rank' else '0 - order_number' }}
        else {{ recaudit.raise_error(
            "concat('In the own lists, the model \"', model, '\" ', problem, "
            ~ "' See user \"', user_id, '\", item \"', item_id, '\".')"
        ) }}
    end as list_order
from checked
