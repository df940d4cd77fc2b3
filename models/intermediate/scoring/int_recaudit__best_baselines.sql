select
    scores.run_key,
    scores.model,
    scores.k,
    scores.hit_users,
    scores.{{ recaudit.setting('primary_metric') }} as score
from {{ ref('int_recaudit__run_scores') }} as scores
semi join {{ ref('int_recaudit__models') }} as models on scores.model = models.model and models.kind = 'popularity'
where scores.k = {{ recaudit.max_k() }}
qualify row_number() over (
    partition by scores.run_key order by scores.{{ recaudit.setting('primary_metric') }} desc, scores.model asc
) = 1
