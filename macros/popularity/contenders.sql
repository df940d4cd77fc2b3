{# The rows of `pairs` (run_key, user_key, item_key, ...) whose item may be shown to the user, who is one of `cases`. #}
{% macro unseen(pairs, cases) -%}
    {%- set run_rows = ref('int_recaudit__run_rows') -%}
    select pairs.*
    from {{ pairs }} as pairs
    {%- if recaudit.setting('exclude_seen') %}
    anti join (
        select run_rows.*
        from {{ run_rows }} as run_rows
        semi join {{ cases }} as cases on run_rows.run_key = cases.run_key and run_rows.user_key = cases.user_key
        where run_rows.is_seen
    ) as seen
        on pairs.run_key = seen.run_key and pairs.user_key = seen.user_key and pairs.item_key = seen.item_key
    {%- endif %}
{%- endmacro %}


{# Per list, a standing that k of `pairs` are sure to reach. With fewer than k it is 1, which any listed item reaches. #}
{% macro floors(pairs) -%}
    select
        run_key,
        model_key,
        user_key,
        greatest(coalesce(
            {{ recaudit.kth_largest(recaudit.standing('low_score', 'item_key'), recaudit.max_k()) }}, 1
        ), 1) as floor_standing
    from {{ pairs }}
    group by run_key, model_key, user_key
{%- endmacro %}
