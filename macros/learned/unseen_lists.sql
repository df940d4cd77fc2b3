{# The requests of the runs in which a model made in SQL is scored. #}
{% macro requests_for(model) -%}
    select requests.*
    from {{ ref('int_recaudit__requests') }} as requests
    semi join {{ ref('int_recaudit__planned_models') }} as planned
        on requests.run_key = planned.run_key and planned.model = '{{ model }}'
    where {{ recaudit.asks_for(model) | lower }}
{%- endmacro %}


{# A query: the lists for `requests`, from `ranked` items with a `place` among those that share the columns `by`. #}
{% macro unseen_lists(requests, ranked, by) -%}
    with offered as (
        select requests.run_key, requests.case_key, requests.user_key, requests.history_end, requests.hidden_items,
            ranked.item_key, ranked.place
        from {{ requests }} as requests
        inner join {{ ranked }} as ranked
            on ranked.place <= {{ recaudit.max_k() }} + requests.hidden_items
            {%- for column in by %} and requests.{{ column }} = ranked.{{ column }}{% endfor %}
    ),

    first_seen as (
        select seen.run_key, seen.user_key, seen.item_key, min(seen.user_position) as user_position
        from {{ ref('int_recaudit__run_rows') }} as seen
        semi join {{ requests }} as requests on seen.run_key = requests.run_key and seen.user_key = requests.user_key
        where seen.is_seen
        group by seen.run_key, seen.user_key, seen.item_key
    )

    select
        offered.run_key,
        offered.case_key,
        cast(row_number() over (partition by offered.run_key, offered.case_key order by offered.place) as int) as rank,
        offered.item_key
    from offered
    left join first_seen
        on offered.run_key = first_seen.run_key and offered.user_key = first_seen.user_key and offered.item_key = first_seen.item_key
    where offered.hidden_items = 0 or coalesce(first_seen.user_position > offered.history_end, true)
    qualify rank <= {{ recaudit.max_k() }}
{%- endmacro %}
