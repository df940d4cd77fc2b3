-- As `as_of` moves through a period, the rows `periods_back` periods earlier pass from one weight to the next.
{%- do recaudit.after_destination() %}
{%- set weights = recaudit.decay_weights() %}

with periods as (
    select {{ recaudit.explode(recaudit.series(0, weights | length)) }} as periods_back
)

select
    periods_back,
    cast({{ recaudit.element(recaudit.array([0] + weights), 'periods_back + 1') }} as bigint) as weight_at_start,
    cast({{ recaudit.element(recaudit.array(weights + [0]), 'periods_back + 1') }} as bigint) as weight_at_end
from periods
