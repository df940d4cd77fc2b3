{{ config(alias='activity_accuracy') }}

select
    users.activity_group,
    scores.model,
    scores.k,
    cast(sum(scores.user_cases) as bigint) as test_cases,
    round(avg(scores.hit_rate), 12) as hit_rate,
    round(avg(scores.ndcg), 10) as ndcg,
    count(*) as test_users
from {{ ref('int_recaudit__user_scores') }} as scores
inner join {{ ref('int_recaudit__user_activity') }} as users on scores.user_key = users.user_key
where {{ recaudit.is_main('scores.run_key') }}
group by users.activity_group, scores.model, scores.k
order by users.activity_group, scores.model, scores.k
