with scores as (
    {{ recaudit.hit_scores(ref('int_recaudit__hits'), ref('int_recaudit__slice_targets')) }}
)

select
    scores.target_kind,
    scores.model,
    users.user_key,
    {% for metric in recaudit.metrics() -%}
        {{ recaudit.summable(recaudit.mean_score('scores.' ~ metric, 'users.cases')) }} as {{ metric }},
    {% endfor -%}
    scores.k
from scores
inner join {{ ref('int_recaudit__cases') }} as cases
    on scores.run_key = cases.run_key and scores.case_key = cases.case_key
inner join {{ ref('int_recaudit__slice_users') }} as users
    on scores.target_kind = users.target_kind and cases.user_key = users.user_key
group by scores.target_kind, scores.model, users.user_key, users.cases, scores.k
