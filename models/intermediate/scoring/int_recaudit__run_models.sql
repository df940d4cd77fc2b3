with models as (
    select
        run_key,
        model_key,
        model,
        kind
    from {{ ref('int_recaudit__planned_models') }}
    -- Without PyTorch, the demo leaves out the models that need it.
    where made_by != 'python' or model in (select fits.model from {{ ref('int_recaudit__fits') }} as fits)

    union all

    -- Own lists come from a model that saw every cohort, so they meet only the baselines that did too.
    select
        {{ recaudit.main_run_key() }} as run_key,
        null as model_key,
        model,
        'own' as kind
    from {{ ref('int_recaudit__own_models') }}
)

select
    run_key,
    model,
    kind,
    row_number() over (
        partition by run_key order by kind != 'popularity', model_key nulls last, model
    ) as model_order
from models
