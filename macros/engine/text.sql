{# Any value as a text literal. #}
{% macro literal(value) -%}
    {{ return('cast(null as string)' if value is none else adapter.dispatch('literal', 'recaudit')(value | string)) }}
{%- endmacro %}

{% macro default__literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}
