-- As `as_of` moves through a period, the rows `periods_back` periods earlier pass from one weight to the next.
{%- do recaudit.after_destination() %}
{%- set rows = [] %}
{%- for model in ['recent_pop', 'decay_pop'] %}
    {%- set key, steps, weight = recaudit.model_key(model), recaudit.popularity_steps()[model], namespace(so_far=0) %}
    {%- for periods_back in range(steps | max + 1) %}
        {%- set next_weight = weight.so_far + steps.get(periods_back, 0) %}
        {%- do rows.append((key, periods_back, weight.so_far, next_weight)) %}
        {%- set weight.so_far = next_weight %}
    {%- endfor %}
{%- endfor %}

with weights (model_key, periods_back, weight_at_start, weight_at_end) as (
    values {{ rows | join(', ') }}
)

select
    model_key,
    periods_back,
    cast(weight_at_start as bigint) as weight_at_start,
    cast(weight_at_end as bigint) as weight_at_end
from weights
