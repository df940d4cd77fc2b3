-- Every item that could be listed in an asked period, ranked by the most it can score there.
{%- set lists = ref('int_recaudit__popularity_cases') %}

with live as (
    {{ recaudit.period_ceilings(lists) }}
),

bounds as (
    select * from live
    union all
    select
        fold_items.run_key,
        {{ recaudit.model_key('most_pop') }} as model_key,
        fold_items.fold_key as period_key,
        fold_items.item_key,
        fold_items.interactions as high_score
    from {{ ref('int_recaudit__fold_items') }} as fold_items
)

{{ recaudit.ranked_bounds('bounds') }}
