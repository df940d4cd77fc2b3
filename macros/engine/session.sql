{# For this model's connection only: times without a zone are UTC, and no earlier read's malformed lines are on record. #}
{% macro prepare_session() %}
    {% do adapter.dispatch('prepare_session', 'recaudit')() %}
{% endmacro %}

{% macro default__prepare_session() %}
    {% do run_query("set session timezone = 'UTC'; set session calendar = 'gregorian'; "
        ~ 'drop table if exists temp.reject_errors; drop table if exists temp.reject_scans') %}
{% endmacro %}

{# Other models share Spark's session, so times are read without its zone. #}
{% macro spark__prepare_session() %}
{% endmacro %}


{# The type of each column of a table or a reader, by name, in upper case. #}
{% macro column_types(rows) %}
    {% set described = run_query(adapter.dispatch('describe', 'recaudit')() ~ ' select * from ' ~ rows) %}
    {{ return(dict(zip(described.columns[0], described.columns[1] | map('upper')))) }}
{% endmacro %}

{% macro default__describe() %}describe{% endmacro %}

{% macro spark__describe() %}describe query{% endmacro %}


{# In a select list: stops the query with the message that an expression spells. #}
{% macro raise_error(message) -%}
    {{ adapter.dispatch('error_function', 'recaudit')() }}({{ message }})
{%- endmacro %}

{% macro default__error_function() %}error{% endmacro %}

{% macro spark__error_function() %}raise_error{% endmacro %}
