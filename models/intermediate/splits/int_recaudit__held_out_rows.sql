{%- set tunes_window = recaudit.asks_for('tuned_pop') %}

-- Under the splits that give a user one case, its rows. Fold 0 holds the validation rows, for `tuned_pop`.
select
    run_key,
    case when part = 'test' then 1 else 0 end as fold_key,
    user_key,
    item_key,
    occurred_us,
    user_position,
    instant_first
from {{ ref('int_recaudit__run_rows') }}
where split != 'backtest' and (part = 'test' or (part = 'validation' and is_unchanged and {{ tunes_window | lower }}))
