{# Only the model that opens the log knows its columns. It leaves them in this table, so that no other need open it. #}
{% macro log_columns() %}
    {{ return(recaudit.build_state().replace_path(identifier='recaudit_log_columns')) }}
{% endmacro %}


{% macro record_columns(input, event) %}
    {% set options, named, names = recaudit.setting('read_options'), recaudit.setting('columns'), input.types | list %}
    {% set is_placed = input.options.get('header') is false and not options.names and not options.columns %}
    {% set sql %}
        create table {{ recaudit.log_columns() }} as
        select *, {{ is_placed | lower }} as is_placed
        from (values
            {%- for role, name in input.roles.items() | list + zip(['event'], [event] | select) | list
                + zip([none] * names | length, names) | rejectattr(1, 'in', input.roles.values()) | list %}
            ({{ recaudit.literal(role) }}, {{ recaudit.literal(name) }}, {{ (role in named) | lower }}, {{ names.index(name) + 1 }})
            {{- ',' if not loop.last }}
            {%- endfor %}
        ) as given (role, column_name, is_named, position)
    {% endset %}
    {% if recaudit.is_running() %}
        {% do run_query('drop table if exists ' ~ recaudit.log_columns()) %}
        {% do run_query(sql) %}
    {% endif %}
{% endmacro %}


{# The column that says what kind of row this is, unless `where` has dealt with it; or none. #}
{% macro event_column(input) %}
    {% for name, plain in zip(input.types, recaudit.plain_names(input.types))
        if modules.re.fullmatch('(event|action|behaviou?r|interaction)(type|name)?', plain) and name not in input.roles.values() %}
        {{ return(none if modules.re.search(recaudit.mention(name), recaudit.setting('where') or '') else name) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# By its dates alone, all of a user's rows of one day would look tied. #}
{% macro check_finest_time(input) %}
    {% set date, others = input.roles.time, input.types | reject('in', input.roles.values()) | list %}
    {% if others and not input.is_absent and 'time' not in recaudit.setting('columns')
        and (modules.re.search('(?i)dat|day', date) or input.types[date] == 'DATE') %}
        {% set values = recaudit.first_values(input, [date] + others, 50) %}
        {% set clock = '(?!00?:00(:00)?\\b(?!:))\\d\\d?:\\d\\d.*' %}
        {% set date_and_clock = '[^:\n]*\\d[^:\n]*[ T]' ~ clock %}
        {% set any_time = date_and_clock ~ '|' ~ clock ~ '|[12]?\\d{9}(\\d{3}){0,3}(\\.\\d*)?' %}
        {# A bare clock could be a length, and a bare number an id, so those also need a name like a time's. #}
        {% set time_name = '(?i:time|stamp|epoch|unix|(\\b|_)(ts|at|ms)\\b)|At$' %}
        {% for name, column in zip(others, values[1:]) if not recaudit.mostly_fit(values[0], any_time)
            and recaudit.mostly_fit(column, any_time if modules.re.search(time_name, name) else date_and_clock) %}
            {{ recaudit.fail('In the log, ' ~ date ~ ' and ' ~ name ~ ' could each be the time, and only ' ~ name
                ~ ' has a clock. Choose one, as in recaudit_columns: {time: ' ~ name ~ '}. A time is one column: '
                ~ 'join a date and a clock in recaudit_relation.') }}
        {% endfor %}
    {% endif %}
{% endmacro %}
