{{ config(alias='list_checks') }}

with cases as (
    select count(*) as test_cases
    from {{ ref('int_recaudit__cases') }}
    where {{ recaudit.is_main('run_key') }}
),

given as (
    select
        model,
        count(*) as list_rows
    from {{ ref('int_recaudit__given_lists') }}
    group by model
),

unmatched as (
    select
        model,
        count(*) as lists
    from {{ ref('int_recaudit__list_matches') }}
    where case_key is null
    group by model
),

lists as (
    select
        entries.model,
        entries.matched_by,
        sum(entries.copies - 1) as repeated_items,
        count(*) filter (where entries.is_seen) as seen_items,
        count(entries.unknown_item_id) as unknown_items,
        count(entries.item_key) - count(fold_items.item_key) as cold_items,
        count(*) filter (where entries.is_tied) as tied_items,
        count(entries.rank) as list_length
    from {{ ref('int_recaudit__own_lists') }} as entries
    left join {{ ref('int_recaudit__fold_items') }} as fold_items
        on
            {{ recaudit.is_main('fold_items.run_key') }}
            and entries.fold_key = fold_items.fold_key
            and entries.item_key = fold_items.item_key
    where entries.case_key is not null
    group by entries.model, entries.matched_by, entries.case_key
)

select
    lists.model,
    given.list_rows,
    cases.test_cases,
    cases.test_cases - count(*) as cases_without_list,
    count(*) filter (where lists.list_length < {{ recaudit.max_k() }}) as short_lists,
    {% for count in ['repeated_items', 'seen_items', 'unknown_items', 'cold_items'] -%}
        cast(sum(lists.{{ count }}) as bigint) as {{ count }},
    {% endfor -%}
    coalesce(unmatched.lists, 0) as unknown_users,
    lists.matched_by,
    cast(sum(lists.tied_items) as bigint) as tied_items
from lists
cross join cases
inner join given on lists.model = given.model
left join unmatched on lists.model = unmatched.model
group by lists.model, lists.matched_by, given.list_rows, cases.test_cases, unmatched.lists
order by lists.model
