{{ config(materialized=recaudit.view()) }}

{% for cases in ['int_recaudit__cases', 'int_recaudit__validation_cases'] %}
    select
        cases.run_key,
        cases.case_key,
        cases.fold_key,
        folds.learns_until_us,
        cases.user_key,
        cases.as_of_us,
        cases.history_end,
        cases.targets
    from {{ ref(cases) }} as cases
    left join {{ ref('int_recaudit__folds') }} as folds
        on cases.run_key = folds.run_key and cases.fold_key = folds.fold_key
    {{ 'union all' if not loop.last }}
{% endfor %}
