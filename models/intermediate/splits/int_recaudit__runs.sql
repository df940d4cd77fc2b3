{%- set plan = recaudit.experiment_plan() %}
{%- set names = plan | map(attribute='name') | list -%}

with plan (step, experiment, repetition, seed, reference_step, order_only, splits_anew) as (
    values
    {% for run in plan -%}
        (
            {{ loop.index }}, '{{ run.name }}', {{ run.repetition }}, {{ run.seed }},
            cast({{ names.index(run.reference) + 1 if run.reference else 'null' }} as int),
            {{ run.get('order_only', false) | lower }}, {{ run.get('splits_anew', false) | lower }}
        ){{ ',' if not loop.last }}
    {% endfor %}
),

cohorts as (
    select
        'all' as cohort,
        0 as first_key
    union all
    select
        cohort,
        cast(row_number() over (order by min(last_us)) as int) * {{ plan | length }} as first_key
    from {{ ref('int_recaudit__users') }}
    where {{ recaudit.setting('cohorts') | lower }}
    group by cohort
)

select
    cohorts.first_key + plan.step as run_key,
    cohorts.cohort,
    plan.experiment,
    plan.repetition,
    plan.seed,
    cohorts.first_key + 1 as tuned_on_run_key,
    cohorts.first_key + plan.reference_step as reference_run_key,
    plan.order_only,
    plan.splits_anew
from cohorts
cross join plan
