{% set known = recaudit.known_settings() %}

with models as (
    select
        runs.run_key,
        baselines.model,
        'popularity' as kind
    from {{ ref('int_recaudit__runs') }} as runs
    cross join {{ ref('int_recaudit__popularity_models') }} as baselines
    where runs.experiment = 'none' or (baselines.model = 'most_pop' and not runs.order_only)

    union all

    select
        run_key,
        model,
        'learned' as kind
    from {{ ref('int_recaudit__fits') }}

    union all

    -- Own lists come from a model that saw every cohort, so they meet only the baselines that did too.
    select distinct
        1 as run_key,
        model,
        'own' as kind
    from {{ ref('int_recaudit__own_lists') }}
)

select
    run_key,
    model,
    kind,
    row_number() over (
        partition by run_key
        order by
            case model
                {% for model in known.baselines.of + known.learned_models.of -%}
                    when '{{ model }}' then {{ loop.index }}
                {% endfor %}
            end nulls last,
            model
    ) as model_order
from models
