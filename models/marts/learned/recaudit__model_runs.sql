{{ config(alias='model_runs') }}

select
    runs.cohort,
    runs.experiment,
    runs.repetition,
    fits.model,
    runs.seed,
    fits.parameters,
    fits.validation_ndcg,
    fits.epochs,
    fits.training_rows,
    fits.used_validation,
    fits.seconds,
    fits.device,
    fits.reused,
    fits.fold_key as fold
from {{ ref('int_recaudit__fits') }} as fits
inner join {{ ref('int_recaudit__runs') }} as runs on fits.run_key = runs.run_key
order by fits.run_key, fits.model, fits.fold_key
