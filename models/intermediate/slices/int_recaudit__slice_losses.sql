with slices as (
    select
        *,
        row_number() over (partition by model order by dimension, value) as slice_order
    from {{ ref('recaudit__slice_scores') }}
    where k = {{ recaudit.max_k() }} and test_users >= {{ recaudit.least_sample() }}
),

judged as (
    select
        *,
        difference < 0 and p_adjusted < 0.05 as is_loss
    from ({{ recaudit.with_holm('slices', 'model', 'slice_order') }}) as corrected
)

{%- set loss -%}
    case when is_loss then printf(
        '%s is %s (%s over %,d users)',
        dimension, value, {{ recaudit.percent('difference / (' ~ recaudit.setting('primary_metric') ~ ' - difference)', '+') }}, test_users
    ) end
{%- endset %}

select
    model,
    count(*) as slices,
    count(*) filter (where is_loss) as losses,
    {{ recaudit.joined(loss, '; ', 'difference, slice_order') }} as in_words
from judged
group by model
