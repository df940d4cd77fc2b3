{{ config(alias='popularity_windows') }}

-- With no validation case, nothing was tried, and the one row is the window that was used.
select distinct
    runs.cohort,
    {{ recaudit.divide_whole(
        'case when scores.validation_cases > 0 then scores.window_us else chosen.window_us end', 10 ** 6
    ) }} as window_seconds,
    scores.score as validation_score,
    scores.validation_cases,
    scores.validation_cases = 0 or scores.window_us = chosen.window_us as is_chosen
from {{ ref('int_recaudit__window_scores') }} as scores
inner join {{ ref('int_recaudit__runs') }} as runs on scores.run_key = runs.run_key
inner join {{ ref('int_recaudit__chosen_windows') }} as chosen on scores.run_key = chosen.run_key
order by 1, 2
