{# Any value as a text literal. #}
{% macro literal(value) -%}
    {{ return('cast(null as string)' if value is none else adapter.dispatch('literal', 'recaudit')(value | string)) }}
{%- endmacro %}

{% macro default__literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}

{% macro spark__literal(text) -%}
    {#- Spark would replace ${name} with a setting or an environment variable, even between quotes. -#}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") | replace('${', '$\\{') }}'
{%- endmacro %}
