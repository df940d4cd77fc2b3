{# A query: `tests`, with their `p_value` after Holm's correction within each `family`, as `p_adjusted`. #}
{% macro with_holm(tests, family, tie_break) -%}
    select
        *,
        least(1, max(p_scaled) over (partition by {{ family }} order by p_value, {{ tie_break }})) as p_adjusted
    from (
        select
            *,
            p_value * row_number() over (partition by {{ family }} order by p_value desc, {{ tie_break }} desc) as p_scaled
        from {{ tests }}
    ) as scaled
{%- endmacro %}
