{{ config(alias='future_item_leakage') }}

with fits as (
    select distinct
        run_key,
        model,
        used_validation
    from {{ ref('int_recaudit__fits') }}
)

select
    runs.cohort,
    models.model,
    coalesce(future_items.future_item_share, 0) as future_item_share,
    round(case
        when models.kind = 'own' then null
        when registry.is_live or future_rows.run_key is null then 0
        when not fits.used_validation then future_rows.train_share
        else future_rows.non_test_share
    end, 10) as future_row_share
from {{ ref('int_recaudit__run_models') }} as models
inner join {{ ref('int_recaudit__runs') }} as runs on models.run_key = runs.run_key
semi join {{ ref('int_recaudit__cases') }} as cases on models.run_key = cases.run_key
left join {{ ref('int_recaudit__models') }} as registry on models.model = registry.model
left join {{ ref('int_recaudit__future_rows') }} as future_rows on models.run_key = future_rows.run_key
left join fits on models.run_key = fits.run_key and models.model = fits.model
left join {{ ref('int_recaudit__future_items') }} as future_items
    on models.run_key = future_items.run_key and models.model = future_items.model
where runs.is_unchanged
order by models.run_key, models.model_order
