{# The first row of a query, or none when nothing is being built. #}
{% macro first_row(sql) %}
    {{ return(run_query(sql).rows[0] if recaudit.is_building() else none) }}
{% endmacro %}


{# The first column of a query, or no values when nothing is being built. #}
{% macro first_column(sql) %}
    {{ return(run_query(sql).columns[0] | list if recaudit.is_building() else []) }}
{% endmacro %}
