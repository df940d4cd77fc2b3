{# What each kind of setting accepts: the test, and the same in words. #}

{% macro fits_setting(value, spec) %}
    {% if not spec.list %}
        {{ return(recaudit.fits_kind(value, spec)) }}
    {% endif %}
    {% if value is not sequence or value is string or value is mapping or (spec.list == 'filled' and not value) %}
        {{ return(false) }}
    {% endif %}
    {% for element in value if not recaudit.fits_kind(element, spec) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}


{% macro fits_kind(value, spec) %}
    {% set is_number = value is integer or (value is float and value - value == 0) %}
    {% if spec.kind == 'columns' and value is mapping %}
        {% for role, column in value.items() if role not in spec.of or not (column is string or (column is integer and column > 0)) %}
            {{ return(false) }}
        {% endfor %}
    {% endif %}
    {{ return({
        'text': value is string and value | trim != '',
        'boolean': value is boolean,
        'choice': value is string and value in spec.get('of', []),
        'whole': value is integer and spec.get('least', 1) <= value <= spec.get('most', 10 ** 9),
        'number': is_number,
        'share': is_number and 0 < value < 1,
        'weight': is_number and 0 <= value <= 100,
        'time': recaudit.iso_to_us(value) is not none,
        'period': spec.kind == 'period' and (recaudit.duration_to_us(value) or 1) % recaudit.duration_to_us('1 hour') == 0,
        'duration': recaudit.duration_to_us(value) is not none,
        'mapping': value is mapping,
        'columns': value is mapping,
    }[spec.kind]) }}
{% endmacro %}


{% macro describe_kind(spec) %}
    {{ return({
        'text': 'text (put it in quotes)',
        'boolean': 'true or false',
        'choice': 'one of ' ~ spec.get('of', []) | join(', '),
        'whole': 'a whole number from ' ~ spec.get('least', 1) ~ ' to ' ~ spec.get('most', 10 ** 9),
        'number': 'a number',
        'share': 'a number above 0 and below 1',
        'weight': 'a number from 0 to 100',
        'time': 'an ISO date or time, such as 2024-03-31 or 2024-03-31T12:00:00Z',
        'period': 'a whole number of hours, days, weeks or months, such as "30 days"',
        'duration': 'a whole number of seconds, minutes, hours, days, weeks or months, such as "3 days"',
        'mapping': 'a mapping, such as {name: value}',
        'columns': 'a mapping from ' ~ spec.get('of', []) | join(', ') ~ ' to a column name or a position from 1',
    }[spec.kind]) }}
{% endmacro %}
