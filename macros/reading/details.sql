{# What a row says beside its user, item and time: its `segments`, and its `value`. #}

{% macro has_details() %}
    {{ return(recaudit.setting('segments') != [] or recaudit.setting('value') is not none) }}
{% endmacro %}


{# SQL for an array of the row's segments as text, in the order of the var. #}
{% macro segment_values(input) %}
    {% set values, by_lower = [], dict(zip(input.types | map('lower'), input.types)) %}
    {% for name in recaudit.setting('segments') if not input.is_absent %}
        {% if name | lower not in by_lower %}
            {{ recaudit.fail('recaudit_segments names ' ~ name ~ ', but the columns of the log are: '
                ~ input.types | join(', ') | truncate(600) ~ '.') }}
        {% endif %}
        {% do values.append(recaudit.clean_text(recaudit.column_text(input, name if name in input.types else by_lower[name | lower]))) %}
    {% endfor %}
    {{ return(recaudit.array(values or ['cast(null as string)'])) }}
{% endmacro %}


{% macro require_value(details) %}
    {% call recaudit.stop_on(recaudit.setting('value')) %}
        select 'recaudit_value is a number on no row of the log. Give SQL such as Quantity * UnitPrice.'
        from {{ details }} having count(value) = 0
    {% endcall %}
{% endmacro %}
