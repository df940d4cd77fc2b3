with ks as ({{ recaudit.list_lengths() }}),

-- A refund is worth nothing, rather than less, so that a share stays between 0 and 1.
targets as (
    select
        case_rows.run_key,
        case_rows.case_key,
        case_rows.item_key,
        greatest(coalesce(sum(cast(details.value as decimal(30, 9))), 0), 0) as value
    from {{ ref('int_recaudit__case_rows') }} as case_rows
    inner join {{ ref('int_recaudit__row_details') }} as details
        on
            case_rows.user_key = details.user_key
            and case_rows.item_key = details.item_key
            and case_rows.occurred_us = details.occurred_us
    where case_rows.fold_key > 0
    group by case_rows.run_key, case_rows.case_key, case_rows.item_key
),

totals as (
    select
        run_key,
        cast(sum(value) as double) as value
    from targets
    group by run_key
    having sum(value) > 0
),

held as (
    select
        hits.run_key,
        hits.model,
        ks.k,
        cast(sum(targets.value) as double) as value
    from {{ ref('int_recaudit__hits') }} as hits
    inner join targets
        on hits.run_key = targets.run_key and hits.case_key = targets.case_key and hits.item_key = targets.item_key
    inner join ks on hits.rank <= ks.k
    group by hits.run_key, hits.model, ks.k
)

select
    models.run_key,
    models.model,
    ks.k,
    coalesce(held.value, 0) / totals.value as value_recall
from {{ ref('int_recaudit__run_models') }} as models
inner join totals on models.run_key = totals.run_key
cross join ks
left join held on models.run_key = held.run_key and models.model = held.model and ks.k = held.k
