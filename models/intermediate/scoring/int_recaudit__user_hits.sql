select
    run_key,
    model,
    user_key,
    {% for metric in recaudit.metrics() -%}
        {{ recaudit.summable(recaudit.mean_score(metric, 'user_cases')) }} as {{ metric }},
    {% endfor -%}
    k
from {{ ref('int_recaudit__hit_scores') }}
where target_kind = 'all'
group by run_key, model, user_key, k, user_cases
