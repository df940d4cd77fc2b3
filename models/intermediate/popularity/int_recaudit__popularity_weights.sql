-- As `as_of` moves through a period, the rows `periods_back` periods earlier pass from one weight to the next.
{%- set rows = [] %}
{%- for model, formula in recaudit.popularity_formulas().items() %}
    {%- set key, weight = recaudit.baseline_key(model), namespace(so_far=0) %}
    {%- for periods_back in range(formula.steps | max + 1) %}
        {%- set next_weight = weight.so_far + formula.steps.get(periods_back, 0) %}
        {%- do rows.append((key, model, periods_back, weight.so_far, next_weight, formula.unit)) %}
        {%- set weight.so_far = next_weight %}
    {%- endfor %}
{%- endfor %}

with weights (model_key, model, periods_back, weight_at_start, weight_at_end, weight_unit) as (
    values {{ rows | join(', ') }}
)

select
    model_key,
    model,
    periods_back,
    cast(weight_at_start as bigint) as weight_at_start,
    cast(weight_at_end as bigint) as weight_at_end,
    weight_unit,
    model_key in ({{ recaudit.cumulative_keys() }}) as is_cumulative
from weights
