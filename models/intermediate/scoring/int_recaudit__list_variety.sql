with ks as ({{ recaudit.list_lengths() }}),

cohorts as (
    select
        cohort,
        count(*) as users
    from {{ ref('int_recaudit__users') }}
    group by cohort
),

runs as (
    select
        runs.run_key,
        sum(cohorts.users) as users
    from {{ ref('int_recaudit__runs') }} as runs
    inner join cohorts on runs.cohort in ('all', cohorts.cohort)
    where runs.is_unchanged
    group by runs.run_key
),

fold_items as (
    select * from {{ ref('int_recaudit__fold_items') }}
),

catalogues as (
    select
        run_key,
        count(distinct item_key) as items
    from fold_items
    group by run_key
),

listings as (
    select
        lists.run_key,
        cases.fold_key,
        lists.model,
        lists.item_key,
        lists.rank,
        count(*) as lists
    from {{ ref('int_recaudit__lists') }} as lists
    inner join {{ ref('int_recaudit__cases') }} as cases
        on lists.run_key = cases.run_key and lists.case_key = cases.case_key
    semi join runs on lists.run_key = runs.run_key
    group by lists.run_key, cases.fold_key, lists.model, lists.item_key, lists.rank
),

items as (
    select
        listings.run_key,
        listings.model,
        ks.k,
        sum(listings.lists) as lists,
        coalesce(sum(listings.lists) filter (where fold_items.item_key is not null), 0) as known_lists,
        coalesce(sum(listings.lists) filter (where head.item_key is null), 0) as tail_lists,
        sum(listings.lists * log2(runs.users / fold_items.users)) as bits,
        row_number() over (
            partition by listings.run_key, listings.model, ks.k
            order by coalesce(sum(listings.lists) filter (where fold_items.item_key is not null), 0) desc
        ) as place
    from listings
    inner join ks on listings.rank <= ks.k
    inner join runs on listings.run_key = runs.run_key
    left join fold_items
        on
            listings.run_key = fold_items.run_key
            and listings.fold_key = fold_items.fold_key
            and listings.item_key = fold_items.item_key
    left join {{ ref('int_recaudit__head_items') }} as head
        on listings.run_key = head.run_key and listings.fold_key = head.fold_key and listings.item_key = head.item_key
    group by listings.run_key, listings.model, ks.k, listings.item_key
)

select
    items.run_key,
    items.model,
    items.k,
    count(*) filter (where items.known_lists > 0) / catalogues.items as catalogue_coverage,
    round(sum(items.bits) / nullif(sum(items.known_lists), 0), 10) as novelty,
    sum((catalogues.items + 1 - 2 * items.place) * items.known_lists)
    / nullif(catalogues.items * sum(items.known_lists), 0) as gini_index,
    sum(items.tail_lists) / sum(items.lists) as long_tail_share
from items
inner join catalogues on items.run_key = catalogues.run_key
group by items.run_key, items.model, items.k, catalogues.items
