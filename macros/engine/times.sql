{# UTC microseconds as a timestamp without a zone. #}
{% macro to_timestamp(time_us) -%}
    {{ return(adapter.dispatch('to_timestamp', 'recaudit')(time_us)) }}
{%- endmacro %}

{% macro default__to_timestamp(time_us) -%}
    make_timestamp(cast({{ time_us }} as bigint))
{%- endmacro %}

{% macro spark__to_timestamp(time_us) -%}
    (timestamp_ntz '1970-01-01' + interval '0.000001' second * cast({{ time_us }} as bigint))
{%- endmacro %}
