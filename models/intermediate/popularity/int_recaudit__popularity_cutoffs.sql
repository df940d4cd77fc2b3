{{ config(materialized='view') }}

{%- set k = recaudit.max_k() %}
{%- set margin = recaudit.setting('candidate_depth') * k %}

-- A guess at how far down the period's ranking a list reaches: a wrong one costs time, never a result.
-- A windowed score is about half of its bound over a period, so those lists reach further.
with guessed as (
    select
        *,
        {{ k }} + case
            when model_key in ({{ recaudit.cumulative_keys() }})
                then {{ 2 * margin }} + {{ recaudit.divide_whole('hidden_items', 3) }}
            else {{ 9 * margin }} + {{ recaudit.divide_whole('hidden_items', 2) }}
        end as depth
    from {{ ref('int_recaudit__popularity_cases') }}
)

select
    guessed.run_key,
    guessed.model_key,
    guessed.user_key,
    guessed.as_of_us,
    guessed.hidden_items,
    guessed.batch_key,
    guessed.seat,
    guessed.period_key,
    1e0 as floor_standing,
    coalesce({{ recaudit.standing('bounds.high_score', 'bounds.item_key') }}, 1) as cutoff_standing
from guessed
left join {{ ref('int_recaudit__period_bounds') }} as bounds
    on
        guessed.run_key = bounds.run_key
        and guessed.model_key = bounds.model_key
        and guessed.period_key = bounds.period_key
        and guessed.depth = bounds.period_rank
