{{ config(alias='tuning_trials') }}

with tried as (
    select
        run_key,
        model,
        {{ recaudit.explode('trials') }} as outcome
    from {{ ref('int_recaudit__fits') }}
),

trials as (
    select
        tried.run_key,
        tried.model,
        outcome.*  -- noqa: RF01
    from tried
)

select
    runs.cohort,
    trials.model,
    trials.trial,
    trials.parameters,
    trials.validation_ndcg,
    row_number() over (
        partition by trials.run_key, trials.model order by trials.validation_ndcg desc, trials.trial asc
    ) = 1 as is_best,
    trials.epochs,
    trials.seconds,
    trials.device,
    trials.reused
from trials
inner join {{ ref('int_recaudit__runs') }} as runs on trials.run_key = runs.run_key
order by trials.run_key, trials.model, trials.trial
