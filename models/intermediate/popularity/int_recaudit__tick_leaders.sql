-- The top items by `decay_pop` over all rows, test rows too, at the start of each tick that has a row.
{%- set top, ticks = recaudit.setting('popular_top'), recaudit.period_us() // recaudit.tick_us() %}
{%- set weights = ref('int_recaudit__decay_weights') %}

{% call recaudit.storing(['tick_counts', 'bounds']) %}
with tick_counts as (
    select
        item_key,
        {{ recaudit.period_of('occurred_us') }} as period_key,
        {{ recaudit.tick_of('occurred_us') }} as tick_key,
        count(*) as interactions
    from {{ ref('int_recaudit__interactions') }}
    group by 1, 2, 3
),

period_counts as (
    select
        item_key,
        period_key,
        cast(sum(interactions) as bigint) as interactions
    from tick_counts
    group by item_key, period_key
),

bounds as (
    select
        counts.item_key,
        counts.period_key + weights.periods_back as period_key,
        cast(sum(counts.interactions * least(weights.weight_at_start, weights.weight_at_end)) as bigint) as low_score,
        cast(sum(counts.interactions * greatest(weights.weight_at_start, weights.weight_at_end)) as bigint) as high_score
    from period_counts as counts
    cross join {{ weights }} as weights
    group by 1, 2
),

floors as (
    select
        period_key,
        {{ recaudit.standing('low_score', 'item_key') }} as known_floor
    from bounds
    where low_score > 0
    qualify row_number() over (partition by period_key order by low_score desc, item_key asc) = {{ top }}
),

terms as (
    select
        bounds.period_key,
        bounds.item_key,
        bounds.period_key - weights.periods_back as counted_period_key,
        weights.weight_at_start,
        weights.weight_at_end
    from bounds
    left join floors on bounds.period_key = floors.period_key
    cross join {{ weights }} as weights
    where {{ recaudit.standing('bounds.high_score', 'bounds.item_key') }} >= coalesce(floors.known_floor, 1)
),

-- A row passes to its next weight once the tick at its own place in the period is over.
changes as (
    select
        terms.period_key,
        terms.item_key,
        counts.tick_key - {{ ticks }} * counts.period_key as place,
        cast(sum(counts.interactions * terms.weight_at_start) as bigint) as at_start,
        cast(sum(counts.interactions * (terms.weight_at_end - terms.weight_at_start)) as bigint) as change
    from tick_counts as counts
    inner join terms on counts.item_key = terms.item_key and counts.period_key = terms.counted_period_key
    group by 1, 2, 3
),

candidates as (
    select
        period_key,
        item_key,
        {{ recaudit.running_sums('sum(at_start)', 'change', 'place', ticks) }} as scores
    from changes
    group by period_key, item_key
),

tick_scores as (
    select
        ticks.tick_key,
        candidates.item_key,
        {{ recaudit.element('candidates.scores', 'ticks.tick_key - ' ~ ticks ~ ' * ticks.period_key + 1') }} as score
    from candidates
    inner join (select distinct period_key, tick_key from tick_counts) as ticks on candidates.period_key = ticks.period_key
)

select
    tick_key,
    item_key
from tick_scores
where score > 0
qualify row_number() over (partition by tick_key order by score desc, item_key asc) <= {{ top }}
{% endcall %}
