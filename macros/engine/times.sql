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


{# A query: each of `rows`, with the `value` of the last row of `history` that has the same `keys` and is strictly
   earlier, or null. #}
{% macro with_last_before(rows, time_us, history, history_time_us, keys, value) -%}
    {{ return(adapter.dispatch('with_last_before', 'recaudit')(rows, time_us, history, history_time_us, keys, value)) }}
{%- endmacro %}

{% macro default__with_last_before(rows, time_us, history, history_time_us, keys, value) -%}
    select {{ rows }}.*, {{ history }}.{{ value }}
    from {{ rows }}
    asof left join {{ history }}
        on {% for key in keys %}{{ rows }}.{{ key }} = {{ history }}.{{ key }} and {% endfor -%}
        {{ rows }}.{{ time_us }} > {{ history }}.{{ history_time_us }}
{%- endmacro %}

{# Both sides are sorted into one line, so that a key with many rows costs a sort, not a product. #}
{% macro spark__with_last_before(rows, time_us, history, history_time_us, keys, value) -%}
    select asking.*, {{ value }}
    from (
        select
            asking,
            last({{ value }}) ignore nulls over (
                partition by {{ keys | join(', ') }} order by time_us, asking is null rows unbounded preceding
            ) as {{ value }}
        from (
            select {{ keys | join(', ') }}, {{ time_us }} as time_us, struct(*) as asking, null as {{ value }} from {{ rows }}
            union all
            select {{ keys | join(', ') }}, {{ history_time_us }}, null, {{ value }} from {{ history }}
        )
    )
    where asking is not null
{%- endmacro %}
