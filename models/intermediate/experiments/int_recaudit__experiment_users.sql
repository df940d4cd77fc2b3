{{ config(materialized=recaudit.view()) }}

{%- set metric = recaudit.setting('primary_metric') %}

select
    runs.cohort,
    runs.experiment,
    scores.model,
    scores.k,
    scores.user_key,
    avg(scores.{{ metric }}) as score,
    max(reference.{{ metric }}) as reference_score
from {{ ref('int_recaudit__runs') }} as runs
inner join {{ ref('int_recaudit__user_scores') }} as scores on runs.run_key = scores.run_key
inner join {{ ref('int_recaudit__user_scores') }} as reference
    on
        runs.reference_run_key = reference.run_key
        and scores.model = reference.model
        and scores.k = reference.k
        and scores.user_key = reference.user_key
where {{ (recaudit.setting('experiments') != []) | lower }}
group by runs.cohort, runs.experiment, scores.model, scores.k, scores.user_key
