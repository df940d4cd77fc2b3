{# The readings of one time value. Which of them counts is a matter for the whole column: see time_column.sql. #}

{# Microseconds per unit, for each unit that time_format can name. #}
{% macro epoch_units() %}
    {{ return({'seconds': 1000000, 'milliseconds': 1000, 'microseconds': 1, 'nanoseconds': 0.001}) }}
{% endmacro %}


{# time_format as a unit or a strptime format; the other of the two is none. #}
{% macro given_time_format() %}
    {% set text = recaudit.setting('time_format') %}
    {% if text is none or '%' in text %}
        {{ return({'unit': none, 'format': text}) }}
    {% endif %}
    {% set short = {'s': 'seconds', 'ms': 'milliseconds', 'us': 'microseconds', 'ns': 'nanoseconds'} %}
    {% set unit = short.get(text | lower, text | lower) %}
    {% if unit not in recaudit.epoch_units() and unit != 'spreadsheet_days' %}
        {{ recaudit.fail('recaudit_time_format is "' ~ text
            ~ '", but must be a strptime format such as "%d/%m/%Y %H:%M", '
            ~ 'or one of ' ~ recaudit.epoch_units() | join(', ') ~ ', spreadsheet_days.') }}
    {% endif %}
    {{ return({'unit': unit, 'format': none}) }}
{% endmacro %}


{# A date or timestamp value as UTC microseconds; null for infinity. #}
{% macro to_us(time) -%}
    {{ return(adapter.dispatch('to_us', 'recaudit')(time)) }}
{%- endmacro %}

{% macro default__to_us(time) -%}
    epoch_us({{ time }})
{%- endmacro %}


{# Text in one of some strptime formats as UTC microseconds, or null. #}
{% macro parse_time(text, formats) -%}
    {{ return(adapter.dispatch('parse_time', 'recaudit')(text, formats)) }}
{%- endmacro %}

{% macro default__parse_time(text, formats) -%}
    epoch_us(try_strptime({{ text }}, {{ recaudit.option_value(formats) }}))
{%- endmacro %}


{# Text that starts with one of some date formats. A format that fails is slow, so only those of the text's shape are tried.
   The year needs its four digits: 01/02/03 says too little. #}
{% macro parse_date_and_clock(text, dates) -%}
    {%- set patterns = {
        '%Y': '[0-9]{4}', '%m': '(0?[1-9]|1[0-2])', '%d': '[0-9]{1,2}', '%b': '[A-Za-z]{3}', '%B': '[A-Za-z]+',
        ' ': '\\s+', '.': '[.]',
    } -%}
    case
        when {{ text }} is null then null
        {%- for date in dates %}
        {%- set shape = [] %}
        {%- for part in modules.re.findall('%?.', date) %}{% do shape.append(patterns.get(part, part)) %}{% endfor %}
        when {{ recaudit.matches(text, shape | join ~ '(\\s.*)?') }} then case
            when not contains({{ text }}, ':') then {{ recaudit.parse_time(text, [date]) }}
            when right({{ text }}, 1) in ('M', 'm') then {{ recaudit.parse_time(text, [date ~ ' %I:%M %p', date ~ ' %I:%M:%S %p']) }}
            else {{ recaudit.parse_time(text, [date ~ ' %H:%M', date ~ ' %H:%M:%S', date ~ ' %H:%M:%S.%f']) }}
        end
        {%- endfor %}
    end
{%- endmacro %}


{# Text that can mean only one instant. DuckDB's casts alone would drop an offset or a PM, so each has its pattern. #}
{% macro parse_plain_time(text) -%}
    {%- set iso = '[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}' -%}
    {%- set clock = '[ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?' -%}
    case
        when {{ text }} is null then null
        when {{ recaudit.matches(text, iso ~ '(' ~ clock ~ '(Z| UTC| GMT)?)?') }}
            then {{ adapter.dispatch('parse_utc_time', 'recaudit')(text) }}
        when {{ recaudit.matches(text, iso ~ clock ~ ' ?[-+][0-9]{2}(:?[0-9]{2})?') }}
            then {{ adapter.dispatch('parse_time_with_offset', 'recaudit')(text) }}
        when {{ recaudit.matches(text, '(Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .*') }} then {{ recaudit.parse_time(
            "replace(trim(substr(" ~ text ~ ", 5)), ' GMT', ' +0000')", ['%b %d %H:%M:%S %z %Y', '%d %b %Y %H:%M:%S %z']
        ) }}
        else {{ recaudit.parse_date_and_clock(text, [
            '%Y-%m-%d', '%Y/%m/%d', '%Y.%m.%d', '%d %b %Y', '%d %B %Y', '%d-%b-%Y', '%b %d, %Y', '%B %d, %Y',
        ]) }}
    end
{%- endmacro %}

{% macro default__parse_utc_time(text) -%}
    epoch_us(try_cast({{ text }} as timestamp))
{%- endmacro %}

{% macro default__parse_time_with_offset(text) -%}
    epoch_us(try_cast(replace(replace({{ text }}, ' +', '+'), ' -', '-') as timestamptz))
{%- endmacro %}


{# Text as a time, by time_format if that is a strptime format. #}
{% macro parse_log_time(text) -%}
    {%- set format = recaudit.given_time_format().format -%}
    {{ recaudit.parse_time(text, [format]) if format else recaudit.parse_plain_time(text) }}
{%- endmacro %}
