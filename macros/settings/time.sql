{# ISO text as UTC microseconds, or none if it names no time. #}
{% macro iso_to_us(text) %}
    {% set datetime = modules.datetime %}
    {% set match = modules.re.fullmatch(
        '(?!0000)(\\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])'
        ~ '([T ]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,6})?)?(Z|[+-]([01]\\d|2[0-3])(:?[0-5]\\d)?)?)?',
        text
    ) if text is string else none %}
    {% if not match %}
        {{ return(none) }}
    {% endif %}
    {% set month = datetime.date(match[1] | int, match[2] | int, 1) %}
    {% if (month + datetime.timedelta(days=match[3] | int - 1)).month != month.month %}
        {{ return(none) }}
    {% endif %}
    {% set time = datetime.datetime.fromisoformat(text) %}
    {% set since_epoch = time - datetime.datetime(1970, 1, 1, tzinfo=modules.pytz.utc if time.tzinfo else none) %}
    {{ return(since_epoch // datetime.timedelta(microseconds=1)) }}
{% endmacro %}


{% macro setting_us(name) %}
    {{ return(recaudit.iso_to_us(recaudit.setting(name))) }}
{% endmacro %}


{# Text such as `30 days` as microseconds, or none if it names no duration. #}
{% macro duration_to_us(text) %}
    {% set seconds = {'second': 1, 'minute': 60, 'hour': 3600, 'day': 86400, 'week': 7 * 86400, 'month': 30 * 86400} %}
    {% set match = modules.re.fullmatch('([1-9]\\d{0,9}) *(' ~ seconds | join('|') ~ ')s?', text | string | trim | lower) %}
    {% set length = (match[1] | int) * seconds[match[2]] if match else 0 %}
    {{ return(length * 10 ** 6 if 0 < length < 10 ** 11 else none) }}
{% endmacro %}


{% macro duration_us(name) %}
    {{ return(recaudit.duration_to_us(recaudit.setting(name))) }}
{% endmacro %}


{% macro period_us() %}
    {{ return(recaudit.duration_us('period')) }}
{% endmacro %}


{# A tick is a thirtieth of a period: a UTC day at the default period. #}
{% macro tick_us() %}
    {{ return(recaudit.period_us() // 30) }}
{% endmacro %}


{% macro period_of(time_us) -%}
    {{ recaudit.time_bucket(time_us, recaudit.period_us()) }}
{%- endmacro %}


{% macro tick_of(time_us) -%}
    {{ recaudit.time_bucket(time_us, recaudit.tick_us()) }}
{%- endmacro %}


{# floor(time / width). Integer division truncates, which would round times before 1970 up. #}
{% macro time_bucket(time_us, width_us) -%}
    {{ recaudit.divide_whole(time_us ~ ' - case when ' ~ time_us ~ ' < 0 then ' ~ width_us ~ ' - 1 else 0 end', width_us) }}
{%- endmacro %}


{# Whether a span lies in the range [start, end) that two settings give; either may be unset. #}
{% macro lies_between(first_us, last_us, start, end) -%}
    {%- set start_us, end_us = recaudit.setting_us(start), recaudit.setting_us(end) -%}
    ({{ 'true' if start_us is none else first_us ~ ' >= ' ~ start_us }} and {{ 'true' if end_us is none else last_us ~ ' < ' ~ end_us }})
{%- endmacro %}


{# Whole UTC days since 1970, whatever the period. #}
{% macro utc_day_of(time_us) -%}
    cast({{ recaudit.time_bucket(time_us, recaudit.duration_to_us('1 day')) }} as int)
{%- endmacro %}
