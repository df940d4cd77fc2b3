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


{% macro identifier(name) -%}
    {%- set quote = adapter.quote('')[0] -%}
    {{ quote }}{{ name | replace(quote, quote * 2) }}{{ quote }}
{%- endmacro %}


{# Whether the whole text fits a regular expression. #}
{% macro matches(text, pattern) -%}
    {{ return(adapter.dispatch('matches', 'recaudit')(text, recaudit.literal(pattern))) }}
{%- endmacro %}

{% macro default__matches(text, pattern) -%}
    regexp_full_match({{ text }}, {{ pattern }})
{%- endmacro %}

{% macro spark__matches(text, pattern) -%}
    regexp_like({{ text }}, concat('^(?:', {{ pattern }}, ')\\z'))
{%- endmacro %}
