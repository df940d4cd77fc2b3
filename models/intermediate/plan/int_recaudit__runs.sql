{%- set plan = recaudit.experiment_plan() %}
{%- set names = plan | map(attribute='name') | list -%}

with plan (step, experiment, repetition, seed, reference_step, split, models) as (
    values
    {% for run in plan -%}
            (
                {{ loop.index }}, '{{ run.name }}', {{ run.repetition }}, {{ run.seed }},
                cast({{ names.index(run.reference) + 1 if run.reference else 'null' }} as int),
                '{{ run.split }}', '{{ run.models }}'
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
    plan.split,
    plan.models,
    {{ recaudit.is_main('cohorts.first_key + plan.step') }} as is_main,
    plan.step = 1 as is_unchanged,
    cohorts.first_key + 1 as tuned_on_run_key,
    cohorts.first_key + plan.reference_step as reference_run_key
from cohorts
cross join plan
-- Without experiments, the usual split serves one finding about the whole log.
where plan.models != 'most_pop' or cohorts.first_key = 0
