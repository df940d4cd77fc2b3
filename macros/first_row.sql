{# The first row of a query, or none when dbt only compiles and the tables may not exist. #}
{% macro first_row(sql) %}
    {{ return(run_query(sql).rows[0] if execute and flags.WHICH in ('build', 'run', 'retry') else none) }}
{% endmacro %}
