{# Only the model that opens the log knows its columns. It leaves them in this table, so that no other need open it. #}
{% macro log_columns() %}
    {{ return(recaudit.build_state().replace_path(identifier='recaudit_log_columns')) }}
{% endmacro %}


{% macro record_columns(input) %}
    {% set options, event = recaudit.setting('read_options'), recaudit.event_column(input) %}
    {% set is_placed = input.options.get('header') is false and not options.names and not options.columns %}
    {% set sql %}
        create table {{ recaudit.log_columns() }} as
        {%- for role, name in dict(input.roles, **({'event': event} if event else {})).items() %}
        select
            '{{ role }}' as role,
            {{ recaudit.literal(name) }} as column_name,
            {{ (role in recaudit.setting('columns')) | lower }} as is_named,
            {{ (input.types | list).index(name) + 1 }} as position,
            {{ is_placed | lower }} as is_placed,
            {{ recaudit.literal(recaudit.other_user_column(input) if role == 'user' else none) }} as alternative
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    {% endset %}
    {% if recaudit.is_building() %}
        {% do run_query('drop table if exists ' ~ recaudit.log_columns()) %}
        {% do run_query(sql) %}
    {% endif %}
{% endmacro %}
