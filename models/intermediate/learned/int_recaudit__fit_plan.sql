select
    runs.run_key,
    planned.model,
    planned.model_key,
    runs.seed,
    runs.split,
    runs.tuned_on_run_key,
    windows.window_us as trend_window_us,
    runs.is_unchanged and {{ recaudit.asks_again() | lower }} as asks_again,
    -- The demo runs whichever models are installed.
    {{ (recaudit.setting('preset') == 'demo' and var('recaudit_learned_models', none) is none) | lower }} as is_optional
from {{ ref('int_recaudit__planned_models') }} as planned
inner join {{ ref('int_recaudit__runs') }} as runs on planned.run_key = runs.run_key
inner join {{ ref('int_recaudit__chosen_windows') }} as windows on runs.run_key = windows.run_key
semi join {{ ref('int_recaudit__cases') }} as cases on runs.run_key = cases.run_key
where planned.made_by = 'python'
