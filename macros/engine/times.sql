{# UTC microseconds as a timestamp without a zone. #}
{% macro to_timestamp(time_us) -%}
    {{ return(adapter.dispatch('to_timestamp', 'recaudit')(time_us)) }}
{%- endmacro %}

{% macro default__to_timestamp(time_us) -%}
    make_timestamp(cast({{ time_us }} as bigint))
{%- endmacro %}


{# Joins each row to the last row of `relation` that is strictly earlier and meets `condition`, or to none. #}
{% macro left_join_last_before(relation, earlier_us, later_us, condition) -%}
    {{ return(adapter.dispatch('left_join_last_before', 'recaudit')(relation, earlier_us, later_us, condition)) }}
{%- endmacro %}

{% macro default__left_join_last_before(relation, earlier_us, later_us, condition) -%}
    asof left join {{ relation }} on {{ condition }} and {{ later_us }} > {{ earlier_us }}
{%- endmacro %}
