{# What a row says beside its user, item and time: its `segments`, and its `value`. #}

{% macro has_details() %}
    {{ return(recaudit.setting('segments') != [] or recaudit.setting('value') is not none) }}
{% endmacro %}


{# SQL for an array of the row's segments as text, in the order of the var. #}
{% macro segment_values(input) %}
    {% set values = [] %}
    {% for name in recaudit.setting('segments') if not input.is_absent %}
        {% set fitting = [name] if name in input.types else input.types %}
        {% set columns = [] %}
        {% for column in fitting if column | lower == name | lower %}
            {% do columns.append(column) %}
        {% endfor %}
        {% if not columns %}
            {{ recaudit.fail('recaudit_segments names ' ~ name ~ ', but the columns of the log are: '
                ~ input.types | join(', ') | truncate(600) ~ '.') }}
        {% endif %}
        {% do values.append(recaudit.clean_text(recaudit.role_text(dict(input, roles={'segment': columns[0]}), 'segment'))) %}
    {% endfor %}
    {{ return(recaudit.array(values or ['cast(null as string)'])) }}
{% endmacro %}


{% macro value_expression(input) %}
    {{ return(none if input.is_absent else recaudit.setting('value')) }}
{% endmacro %}


{% macro require_value(details) %}
    {% set valued = recaudit.first_row('select count(value) from ' ~ details) if recaudit.setting('value') else none %}
    {% if valued and not valued[0] %}
        {{ recaudit.fail('recaudit_value is a number on no row of the log. Give SQL such as Quantity * UnitPrice.') }}
    {% endif %}
{% endmacro %}
