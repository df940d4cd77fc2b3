{{ config(post_hook=[
    "{{ recaudit.check_malformed_lines('own_lists') }}",
    "{{ recaudit.check_has_rows('own_lists') }}",
    "{{ recaudit.check_model_names() }}",
]) }}

{%- do recaudit.after_destination() %}
{%- set input = recaudit.open_input('own_lists') %}
{%- set roles = input.roles %}
{%- set order_role = recaudit.list_order_role(input) %}
{%- set matched_by = recaudit.list_match(input) %}
{%- set owner = 'case' if matched_by == 'case_id' else 'user' %}
{%- set has_typed_time = not input.is_text and input.types.get(roles.as_of, '').startswith(('TIMESTAMP', 'DATE')) %}
{%- set has_arrays = recaudit.shape_of(input, roles.item) %}
{%- set has_scored_ranks = order_role == 'rank' and 'score' in roles and not has_arrays %}
{%- set is_named_by_file = 'model' not in roles and input.rows_with_file %}

with input_rows as (
    select
        {% if 'model' in roles -%}
            {{ recaudit.clean_text(recaudit.column_text(input, roles.model)) }} as model,
        {% elif is_named_by_file -%}
            regexp_extract(
                recaudit_file, {{ recaudit.literal('(?i)([^/\\\\]*?)([.]\\w+([.]gz|[.]zst)?)?$') }}, 1
            ) as model,
        {% else -%}
            {{ recaudit.literal(recaudit.relation_name(recaudit.input_spec('own_lists'))) }} as model,
        {% endif -%}
        {{ 'recaudit_file' if is_named_by_file else 'cast(null as string)' }} as file,
        {{ recaudit.as_id(recaudit.column_text(input, roles[owner])) }} as list_id,
        {% if matched_by != 'as_of' -%}
            cast(null as bigint) as as_of_us,
        {% elif has_typed_time -%}
            {{ recaudit.to_us(recaudit.identifier(roles.as_of)) }} as as_of_us,
        {% else -%}
            {{ recaudit.parse_plain_time(recaudit.clean_text(recaudit.column_text(input, roles.as_of))) }} as as_of_us,
        {% endif -%}
        {{ recaudit.column_text(input, roles.item) }} as item_cell,
        {{ recaudit.column_text(input, roles.get(order_role)) }} as order_cell,
        {{ recaudit.column_text(input, roles.score if has_scored_ranks) }} as score_text
    from {{ input.rows_with_file if is_named_by_file else input.rows }} as given
),

{% if has_arrays -%}
    arrays as (
        select
            *,
            {{ recaudit.as_array('item_cell', ',') }} as items,
            {{ recaudit.as_array('order_cell', ',') }} as orders
        from input_rows
    ),

    places as (
        select
            *,
            {{ recaudit.explode(recaudit.series(1, recaudit.size('items'))) }} as place
        from arrays
    ),

    item_rows as (
        select
            *,
            {{ recaudit.element('items', 'place') }} as item_text,
            {{ recaudit.element('orders', 'place') if order_role else 'cast(place as string)' }} as order_text
        from places
        where {{ recaudit.element('items', 'place') }} is not null
    ),
{%- else -%}
    item_rows as (
        select
            *,
            item_cell as item_text,
            order_cell as order_text
        from input_rows
    ),
{%- endif %}

entries as (
    select
        *,
        {{ recaudit.as_id('item_text') }} as item_id,
        {{ recaudit.as_number('order_text', input) }} as order_number
    from item_rows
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
    -- A row with neither item nor order is a blank line, or a user whose list is empty.
    where item_id is not null or trim(order_text) <> ''
)

select
    model,
    file,
    '{{ matched_by }}' as matched_by,
    list_id,
    as_of_us,
    item_id,
    case
        when problem is not null
            then {{ recaudit.raise_error(
                "concat('In the own lists, the model \"', model, '\" ', problem, "
                ~ "' See " ~ owner ~ " \"', list_id, '\", item \"', item_id, '\".')"
            ) }}
        {% if has_scored_ranks -%}
            else cast(dense_rank() over (
                partition by model, list_id, as_of_us
                order by order_number asc, {{ recaudit.as_number('score_text', input) }} desc nulls last
            ) as double)
        {%- else -%}
            else {{ '0 - order_number' if order_role == 'score' else 'order_number' }}
        {%- endif %}
    end as list_order
from checked
