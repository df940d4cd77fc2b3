{# Marks a CTE that is cheaper to compute at each use than to hold in memory. #}
{% macro inlined() -%}
    {{ return(adapter.dispatch('inlined', 'recaudit')()) }}
{%- endmacro %}

{% macro default__inlined() -%}
    not materialized
{%- endmacro %}
