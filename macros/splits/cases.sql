{# Unique in a run, with no numbering: the user, and where in their history the case stands. #}
{% macro case_key(user_key, position) -%}
    cast({{ user_key }} as bigint) * {{ 2 ** 32 }} + {{ position }}
{%- endmacro %}


{# A time and a sequence number as text that is the same on every engine, which a decimal's own is not. #}
{% macro instant_text(time_us, sequence_number=none) -%}
    concat_ws(
        '#',
        cast({{ time_us }} as string)
        {%- if sequence_number %},
        cast(cast(floor({{ sequence_number }}) as decimal(30, 0)) as string),
        cast(cast(cast({{ sequence_number }} % 1 as decimal(10, 9)) * 1000000000 as bigint) as string)
        {%- endif %}
    )
{%- endmacro %}


{# The letter keeps a spreadsheet from reading the id as a number. #}
{% macro case_id(instant, user_id) -%}
    concat('c', left({{ recaudit.seeded_hash(instant, [user_id]) }}, 20))
{%- endmacro %}


{# Whether each case also needs lists of unseen items alone, against which its new targets are scored. #}
{% macro asks_again() %}
    {{ return(not recaudit.predicts_new_items()) }}
{% endmacro %}
