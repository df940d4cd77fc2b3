-- The first pass: each list meets only the leaders of its day, and keeps those that could be among its best k.
-- A list is proven if no item it didn't meet could be. A list with no contender keeps one row, without an item.
{%- set block_size = 8 %}

with cases as (
    select
        *,
        -- A guess at the depth that the list needs. A wrong one costs time, never a result.
        cast({{ recaudit.divide_whole(
            recaudit.setting('candidate_depth') * recaudit.max_k() ~ ' + ' ~ recaudit.divide_whole('hidden_items', 4),
            block_size
        ) }} + 1 as int) as blocks
    from {{ ref('int_recaudit__popularity_cases') }}
),

days as (
    select
        run_key,
        model_key,
        period_key,
        day_key,
        max(blocks) as blocks,
        -- Bounds over a whole period are loose, so a day's leaders are sought further down.
        max(blocks) * {{ 2 * block_size }} + {{ 4 * recaudit.setting('candidate_depth') * recaudit.max_k() }} as period_depth
    from cases
    group by run_key, model_key, period_key, day_key
),

periods as (
    select
        run_key,
        model_key,
        period_key,
        max(period_depth) as period_depth
    from days
    group by run_key, model_key, period_key
),

candidates as (
    select bounds.*
    from {{ ref('int_recaudit__period_bounds') }} as bounds
    inner join periods
        on bounds.run_key = periods.run_key and bounds.model_key = periods.model_key and bounds.period_key = periods.period_key
    where bounds.period_rank <= periods.period_depth + 1
),

counted as (
    select * from {{ ref('int_recaudit__run_rows') }}
    where is_counted
),

seen as (
    select * from {{ ref('int_recaudit__run_rows') }}
    where is_seen
),

day_bounds as (
    {{ recaudit.day_bounds('candidates', 'days', 'counted', 'candidates.period_rank <= asked.period_depth') }}
),

day_ranks as (
    select
        *,
        cast(row_number() over (partition by run_key, model_key, day_key order by high_score desc, item_key) - 1 as int) as ahead
    from day_bounds
    where high_score > 0
),

leaders as (
    select
        day_ranks.*,
        cast({{ recaudit.divide_whole('day_ranks.ahead', block_size) }} + 1 as int) as block
    from day_ranks
    inner join days
        on day_ranks.run_key = days.run_key and day_ranks.model_key = days.model_key and day_ranks.day_key = days.day_key
    where day_ranks.ahead <= days.blocks * {{ block_size }}
),

case_blocks as (
    select
        run_key,
        model_key,
        user_key,
        day_key,
        cast({{ recaudit.explode(recaudit.series(1, 'blocks')) }} as int) as block
    from cases
),

met as (
    select
        case_blocks.run_key,
        case_blocks.model_key,
        case_blocks.user_key,
        leaders.item_key,
        leaders.start_score,
        leaders.low_score,
        leaders.high_score
    from case_blocks
    inner join leaders
        on
            case_blocks.run_key = leaders.run_key
            and case_blocks.model_key = leaders.model_key
            and case_blocks.day_key = leaders.day_key
            and case_blocks.block = leaders.block
),

unseen as (
    {{ recaudit.unseen('met', 'seen') }}
),

floors as (
    {{ recaudit.floors('unseen') }}
),

proofs as (
    select
        cases.run_key,
        cases.model_key,
        cases.user_key,
        cases.as_of_us,
        coalesce(floors.floor_standing, 1) as floor_standing,
        coalesce(floors.floor_standing, 1) > greatest(
            coalesce({{ recaudit.standing('next_in_day.high_score', 'next_in_day.item_key') }}, 0),
            coalesce({{ recaudit.standing('next_in_period.high_score', 'next_in_period.item_key') }}, 0)
        ) as is_proven
    from cases
    inner join days on cases.run_key = days.run_key and cases.model_key = days.model_key and cases.day_key = days.day_key
    left join floors
        on cases.run_key = floors.run_key and cases.model_key = floors.model_key and cases.user_key = floors.user_key
    left join leaders as next_in_day
        on
            cases.run_key = next_in_day.run_key
            and cases.model_key = next_in_day.model_key
            and cases.day_key = next_in_day.day_key
            and cases.blocks * {{ block_size }} = next_in_day.ahead
            and next_in_day.ahead % {{ block_size }} = 0
    left join candidates as next_in_period
        on
            cases.run_key = next_in_period.run_key
            and cases.model_key = next_in_period.model_key
            and cases.period_key = next_in_period.period_key
            and days.period_depth + 1 = next_in_period.period_rank
)

select
    proofs.run_key,
    proofs.model_key,
    proofs.user_key,
    proofs.as_of_us,
    true as is_proven,
    cast(null as double) as floor_standing,
    unseen.item_key,
    unseen.start_score,
    unseen.low_score < unseen.high_score as moves
from unseen
inner join proofs
    on unseen.run_key = proofs.run_key and unseen.model_key = proofs.model_key and unseen.user_key = proofs.user_key
where proofs.is_proven and {{ recaudit.standing('unseen.high_score', 'unseen.item_key') }} >= proofs.floor_standing
union all
select
    run_key,
    model_key,
    user_key,
    as_of_us,
    is_proven,
    floor_standing,
    null as item_key,
    null as start_score,
    null as moves
from proofs
where not is_proven
