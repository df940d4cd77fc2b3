{{ config(alias='leaderboard') }}

{% set primary = recaudit.setting('primary_metric') %}

select
    runs.cohort,
    scores.model,
    models.kind,
    scores.k,
    scores.test_cases,
    {% for metric in recaudit.metrics() -%}
        scores.{{ metric }},
    {% endfor -%}
    {{ recaudit.interval_end('scores', 'hit_rate', '-') }} as hit_rate_low,
    {{ recaudit.interval_end('scores', 'hit_rate', '+') }} as hit_rate_high,
    scores.{{ primary }} / nullif(most_pop.{{ primary }}, 0) - 1 as gain_over_most_pop,
    coalesce(variety.catalogue_coverage, 0) as catalogue_coverage,
    variety.novelty,
    scores.test_users,
    scores.hit_users,
    {{ recaudit.interval_end('scores', 'ndcg', '-') }} as ndcg_low,
    {{ recaudit.interval_end('scores', 'ndcg', '+') }} as ndcg_high,
    scores.{{ primary }} as score,
    {{ recaudit.interval_end('scores', primary, '-') }} as score_low,
    {{ recaudit.interval_end('scores', primary, '+') }} as score_high,
    variety.gini_index,
    variety.long_tail_share,
    worth.value_recall
from {{ ref('int_recaudit__run_scores') }} as scores
inner join {{ ref('int_recaudit__runs') }} as runs on scores.run_key = runs.run_key
inner join {{ ref('int_recaudit__run_models') }} as models
    on scores.run_key = models.run_key and scores.model = models.model
left join {{ ref('int_recaudit__run_scores') }} as most_pop
    on scores.run_key = most_pop.run_key and scores.k = most_pop.k and most_pop.model = 'most_pop'
left join {{ ref('int_recaudit__list_variety') }} as variety
    on scores.run_key = variety.run_key and scores.model = variety.model and scores.k = variety.k
left join {{ ref('int_recaudit__value_scores') }} as worth
    on scores.run_key = worth.run_key and scores.model = worth.model and scores.k = worth.k
where runs.is_unchanged
order by scores.run_key, scores.k, models.model_order
