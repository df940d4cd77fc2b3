-- The top items by `decay_pop` over all rows, test rows too, at the start of each tick that has a row.
{%- set top, ticks = recaudit.setting('popular_top'), recaudit.period_us() // recaudit.tick_us() %}

{% call recaudit.storing(['tick_counts', 'period_bounds']) %}
with tick_counts as (
    select
        item_key,
        {{ recaudit.period_of('occurred_us') }} as period_key,
        {{ recaudit.tick_of('occurred_us') }} as tick_key,
        count(*) as interactions
    from {{ ref('int_recaudit__interactions') }}
    group by 1, 2, 3
),

counts as (
    select
        0 as run_key,
        item_key,
        period_key,
        sum(interactions) as interactions
    from tick_counts
    group by item_key, period_key
),

periods as (
    select distinct
        run_key,
        {{ recaudit.model_key('decay_pop') }} as model_key,
        period_key
    from counts
),

period_bounds as (
    {{ recaudit.window_bounds('counts', 'periods') }}
),

floors as (
    select
        period_key,
        coalesce({{ recaudit.kth_largest(recaudit.standing('low_score', 'item_key'), top) }}, 0) as floor_standing
    from period_bounds
    group by period_key
),

terms as (
    select
        period_bounds.period_key,
        period_bounds.item_key,
        period_bounds.period_key - weights.periods_back as counted_period_key,
        weights.weight_at_start,
        weights.weight_at_end
    from period_bounds
    inner join floors on period_bounds.period_key = floors.period_key
    inner join {{ ref('int_recaudit__popularity_weights') }} as weights on period_bounds.model_key = weights.model_key
    where {{ recaudit.standing('period_bounds.high_score', 'period_bounds.item_key') }} >= floors.floor_standing
),

-- A row passes to its next weight once the tick at its own place in the period is over.
changes as (
    select
        terms.period_key,
        terms.item_key,
        tick_counts.tick_key - {{ ticks }} * tick_counts.period_key as place,
        cast(sum(tick_counts.interactions * terms.weight_at_start) as bigint) as at_start,
        cast(sum(tick_counts.interactions * (terms.weight_at_end - terms.weight_at_start)) as bigint) as change
    from tick_counts
    inner join terms on tick_counts.item_key = terms.item_key and tick_counts.period_key = terms.counted_period_key
    group by 1, 2, 3
),

candidates as (
    select
        period_key,
        item_key,
        {{ recaudit.running_scores(ticks) }} as scores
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
