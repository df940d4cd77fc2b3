{{ config(alias='activity_accuracy') }}

select
    users.activity_group,
    scores.model,
    scores.k,
    count(*) as test_cases,
    avg(scores.hit_rate) as hit_rate,
    round(avg(scores.ndcg), 10) as ndcg
from {{ ref('int_recaudit__case_scores') }} as scores
inner join {{ ref('int_recaudit__user_activity') }} as users on scores.user_key = users.user_key
where scores.run_key = 1
group by users.activity_group, scores.model, scores.k
order by users.activity_group, scores.model, scores.k
