{%- set stage_size = recaudit.setting('stage_size') %}
{%- set staged_rows = stage_size * recaudit.setting('stages') %}

with histories as (
    select
        users.cohort,
        log.item_key,
        log.user_position,
        users.interactions as history_length,
        users.interactions >= {{ staged_rows }} as has_every_stage,
        {% if recaudit.setting('repeats') == 'keep' -%}
            users.interactions + 1 - row_number() over (
                partition by log.user_key, log.item_key order by log.user_position
            ) as free_positions
        {%- else -%}
            users.interactions as free_positions
        {%- endif %}
    from {{ ref('int_recaudit__interactions') }} as log
    inner join {{ ref('int_recaudit__users') }} as users on log.user_key = users.user_key
),

-- Deal a user's rows of one item to random positions, one after another. Each misses a stage with the chance
-- 1 - stage size / free positions, and the product over all rows is the hypergeometric chance that the stage lacks the
-- item. The floor stands in for zero, which has no logarithm.
yearly as (
    select
        cohort,
        item_key,
        count(*) as interactions,
        count(*) filter (where user_position <= {{ stage_size }}) as first_rows,
        count(*) filter (where user_position > history_length - {{ stage_size }}) as last_rows,
        bit_or(case
            when has_every_stage and user_position <= {{ staged_rows }}
                then cast(1 as bigint) << {{ recaudit.divide_whole('user_position - 1', stage_size) }}
            else 0
        end) as stage_bits,
        sum(case
            when has_every_stage then ln(greatest(1 - {{ stage_size }} / free_positions, 1e-300)) else 0
        end) as ln_missing_from_one_stage,
        sum(case
            when has_every_stage then ln(greatest(1 - {{ 2 * stage_size }} / free_positions, 1e-300)) else 0
        end) as ln_missing_from_two_stages
    from histories
    group by cohort, item_key
)

select
    coalesce(cohort, 'all') as cohort,
    item_key,
    cast(sum(interactions) as bigint) as interactions,
    cast(sum(first_rows) as bigint) as first_rows,
    cast(sum(last_rows) as bigint) as last_rows,
    bit_or(stage_bits) as stage_bits,
    1 - exp(sum(ln_missing_from_one_stage)) as chance_in_one_stage,
    1 - exp(sum(ln_missing_from_two_stages)) as chance_in_either_of_two_stages
from yearly
group by item_key, rollup (cohort)
