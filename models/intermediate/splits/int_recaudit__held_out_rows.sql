-- Under the splits that give a user one case, its rows. Fold 0 holds the validation rows, for `tuned_pop`.
select
    run_rows.run_key,
    case when run_rows.part = 'test' then 1 else 0 end as fold_key,
    run_rows.user_key,
    run_rows.item_key,
    run_rows.occurred_us,
    run_rows.user_position,
    run_rows.instant_first
from {{ ref('int_recaudit__run_rows') }} as run_rows
inner join {{ ref('int_recaudit__runs') }} as runs on run_rows.run_key = runs.run_key
where
    runs.split != 'backtest'
    and run_rows.part in ('test', 'validation')
    and (run_rows.part = 'test' or (runs.is_unchanged and {{ ('tuned_pop' in recaudit.asked_models()) | lower }}))
