{# A query: exact_lists with a row per rank.
   Joined rather than exploded, so that the planner expects many rows and doesn't hold them in a hash table. #}
{% macro list_entries(lists) -%}
    with ranks (rank) as (
        values ({{ range(1, recaudit.max_k() + 1) | join('), (') }})
    ),

    entries as (
        select
            lists.run_key,
            lists.model_key,
            lists.case_key,
            ranks.rank,
            {{ recaudit.element('lists.item_keys', 'ranks.rank') }} as item_key
        from {{ lists }} as lists
        cross join ranks
    )

    select * from entries
    where item_key is not null
{%- endmacro %}
