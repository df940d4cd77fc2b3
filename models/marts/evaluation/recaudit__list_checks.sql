{{ config(alias='list_checks') }}

with cases as (
    select count(*) as test_cases
    from {{ ref('int_recaudit__cases') }}
    where run_key = 1
),

listable_items as (
    select item_key
    from {{ ref('int_recaudit__run_items') }}
    where run_key = 1 and interactions > 0
),

lists as (
    select
        entries.model,
        entries.user_key is not null as has_case,
        sum(entries.copies) as list_rows,
        sum(entries.copies - 1) as repeated_items,
        count(*) filter (where entries.is_seen) as seen_items,
        count(entries.unknown_item_id) as unknown_items,
        count(entries.item_key) - count(listable_items.item_key) as cold_items,
        count(entries.rank) as list_length
    from {{ ref('int_recaudit__own_lists') }} as entries
    left join listable_items on entries.item_key = listable_items.item_key
    group by entries.model, entries.user_key, entries.unknown_user_id
)

select
    lists.model,
    cast(sum(lists.list_rows) as bigint) as list_rows,
    cases.test_cases,
    cases.test_cases - count(*) filter (where lists.has_case) as cases_without_list,
    count(*) filter (where lists.has_case and lists.list_length < {{ recaudit.max_k() }}) as short_lists,
    {% for count in ['repeated_items', 'seen_items', 'unknown_items', 'cold_items'] -%}
        cast(sum(lists.{{ count }}) filter (where lists.has_case) as bigint) as {{ count }},
    {% endfor -%}
    count(*) filter (where not lists.has_case) as unknown_users
from lists
cross join cases
group by lists.model, cases.test_cases
order by lists.model
