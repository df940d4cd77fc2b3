{# Control codes, line breaks and the marks that turn the direction of writing: what a terminal would obey. #}
{% macro unprintable() %}
    {{ return('[\\x00-\\x1f\\x7f-\\x9f\u2028-\u202e\u2066-\u2069]') }}
{% endmacro %}


{# Text with a replacement character for each of those. #}
{% macro one_line(text) -%}
    {{ return(adapter.dispatch('replace_all', 'recaudit')(text, recaudit.literal(recaudit.unprintable()), "'\ufffd'")) }}
{%- endmacro %}

{% macro default__replace_all(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ replacement }}, 'g')
{%- endmacro %}

{% macro spark__replace_all(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ replacement }})
{%- endmacro %}
