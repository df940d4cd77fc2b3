{# For this model's connection only: times without a zone are UTC, whatever the machine or the profile says. #}
{% macro prepare_session() %}
    {{ return(adapter.dispatch('prepare_session', 'recaudit')()) }}
{% endmacro %}

{% macro default__prepare_session() %}
    {% do run_query("set session timezone = 'UTC'; set session calendar = 'gregorian'; "
        ~ 'drop table if exists temp.reject_errors; drop table if exists temp.reject_scans') %}
{% endmacro %}


{# The type of each column of a table or a reader, by name, in upper case. #}
{% macro column_types(rows) %}
    {{ return(adapter.dispatch('column_types', 'recaudit')(rows)) }}
{% endmacro %}

{% macro default__column_types(rows) %}
    {% set described = run_query('describe select * from ' ~ rows) %}
    {{ return(dict(zip(described.columns[0], described.columns[1]))) }}
{% endmacro %}


{% macro identifier(name) -%}
    {{ return(adapter.dispatch('identifier', 'recaudit')(name)) }}
{%- endmacro %}

{% macro default__identifier(name) -%}
    "{{ name | replace('"', '""') }}"
{%- endmacro %}


{# In a select list: stops the query with the message that an expression spells. #}
{% macro raise_error(message) -%}
    {{ return(adapter.dispatch('raise_error', 'recaudit')(message)) }}
{%- endmacro %}

{% macro default__raise_error(message) -%}
    error({{ message }})
{%- endmacro %}


{# A value that sorts rows as they are in the input. #}
{% macro input_position() -%}
    {{ return(adapter.dispatch('input_position', 'recaudit')()) }}
{%- endmacro %}

{% macro default__input_position() -%}
    row_number() over ()
{%- endmacro %}
