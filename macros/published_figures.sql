{# The seed. `dbt run --empty` loads none, so there it is only its columns. #}
{% macro published_figures() %}
    {% set seed = ref('recaudit_published_figures') %}
    {{ return("(select 0 as figure_order, '' as paper, '' as source, '' as figure, '' as measure, '' as cohort, "
        ~ 'cast(0 as double) as published where false)' if recaudit.is_running() and not recaudit.is_building() else seed) }}
{% endmacro %}
