{# Only the model that opens the log knows its columns. It leaves them in this table, so that no other need open it. #}
{% macro log_columns() %}
    {{ return(recaudit.build_state().replace_path(identifier='recaudit_log_columns')) }}
{% endmacro %}


{% macro record_columns(input) %}
    {% set sql %}
        create table {{ recaudit.log_columns() }} as
        {%- for role, name in input.roles.items() %}
        select
            '{{ role }}' as role,
            {{ recaudit.literal(name) }} as column_name,
            {{ (role in recaudit.setting('columns')) | lower }} as is_named
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    {% endset %}
    {% if recaudit.is_building() %}
        {% do run_query('drop table if exists ' ~ recaudit.log_columns()) %}
        {% do run_query(sql) %}
    {% endif %}
{% endmacro %}
