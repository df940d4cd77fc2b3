{%- set stage_size, stages = recaudit.setting('stage_size'), recaudit.setting('stages') %}
{%- set least_sample = recaudit.least_sample() %}

with fields as (
    select
        coalesce(max(users), 0) as users,
        max(items) filter (where stage = 1) as first_items,
        max(items) filter (where stage = {{ stages }}) as last_items,
        max(random_order_items) as random_items,
        max(iou_with_previous) filter (where stage = 2) as first_iou,
        max(iou_with_previous) filter (where stage = {{ stages }}) as last_iou,
        max(random_order_iou) as random_iou
    from {{ ref('recaudit__receptive_fields') }}
    where cohort = 'all'
),

-- In random order, each item that is in just one of two stages is a coin toss for which is larger,
-- and each item of their union is shared with a chance of the IoU.
growth as (
    select
        *,
        2 * random_items / (1 + random_iou) as random_union,
        (last_items - first_items) / random_items as pool_growth,
        sqrt(random_union * (1 - random_iou)) / random_items as pool_error,
        last_iou - first_iou as overlap_growth,
        sqrt(2 * random_iou * (1 - random_iou) / random_union) as overlap_error,
        printf(
            ' needs more users with {{ stage_size * stages }} rows than the %,d here: '
            || 'lower recaudit_stage_size or recaudit_stages.',
            users
        ) as needs_users
    from fields
),

pool_grows_by_stage as (
    select
        pool_growth as value,
        {{ recaudit.effect_verdict('pool_growth', 'pool_error', 0.1, 'users >= ' ~ least_sample) }} as verdict,
        case
            when users < {{ least_sample }} then 'Testing whether the pool grows by stage' || needs_users
            when random_iou is null then 'A change in the pool needs two stages: raise recaudit_stages.'
            else concat(
                printf(
                    'The same %,d users touch %,d items in their first {{ stage_size }} rows and %,d in stage '
                    || '{{ stages }}, where random order would give %,d in each',
                    users, first_items, last_items, cast(round(random_items) as bigint)
                ),
                {{ recaudit.conclusion(
                    'so newcomers choose from a narrower pool', 'so newcomers do not choose from a much narrower pool'
                ) }}
            )
        end as message
    from growth
),

overlap_grows_by_stage as (
    select
        overlap_growth as value,
        {{ recaudit.effect_verdict(
            'overlap_growth', 'overlap_error', 0.05, 'users >= ' ~ least_sample ~ ' and ' ~ stages ~ ' > 2'
        ) }} as verdict,
        case
            when users < {{ least_sample }} then 'Testing whether stages overlap ever more' || needs_users
            when {{ stages }} <= 2 then 'A change in overlap needs three stages: raise recaudit_stages.'
            else concat(
                printf(
                    'The first two stages share %.1f%% of their items and the last two %.1f%%, '
                    || 'where random order would give %.1f%% for both',
                    100 * first_iou, 100 * last_iou, 100 * random_iou
                ),
                {{ recaudit.conclusion(
                    'so early stages differ more than late ones', 'so early stages differ no more than late ones'
                ) }}
            )
        end as message
    from growth
),

large_cohorts as (
    select
        cohort,
        row_number() over (order by last_at) = 1 as is_first,
        row_number() over (order by last_at desc) = 1 as is_last
    from {{ ref('recaudit__dataset_summary') }}
    where cohort != 'all' and users >= {{ least_sample }}
),

first_stages as (
    select
        large_cohorts.*,
        items.first_rows,
        sum(items.first_rows) over (partition by items.cohort) as cohort_rows
    from {{ ref('int_recaudit__cohort_items') }} as items
    inner join large_cohorts on items.cohort = large_cohorts.cohort
    where large_cohorts.is_first != large_cohorts.is_last and items.first_rows > 0
),

-- More users touch more items anyway, so the larger cohort is thinned to the rows of the smaller.
thinned as (
    select
        *,
        min(cohort_rows) over () / cohort_rows as kept
    from first_stages
),

-- The items that only one row brings in bound the variance of a count of distinct items (Efron and Stein).
matched_pools as (
    select
        max(cohort) filter (where is_first) as first_cohort,
        max(cohort) filter (where is_last) as last_cohort,
        sum(1 - power(1 - kept, first_rows)) filter (where is_first) as first_items,
        sum(1 - power(1 - kept, first_rows)) filter (where is_last) as last_items,
        sqrt(sum(first_rows * kept * power(1 - kept, first_rows - 1))) as standard_error
    from thinned
),

pool_grows_by_cohort as (
    select
        last_items / first_items - 1 as value,
        {{ recaudit.effect_verdict('value', 'standard_error / first_items', 0.1, 'first_items > 0') }} as verdict,
        case
            when first_items is null
                then 'Testing whether the pool grows by year needs two cohorts with {{ least_sample }} users.'
            else concat(
                printf(
                    'For the same number of rows, the first stage spreads over '
                    || '%,d items in the %s cohort and %,d in %s',
                    cast(round(first_items) as bigint), first_cohort, cast(round(last_items) as bigint), last_cohort
                ),
                {{ recaudit.conclusion(
                    'so later users choose from more items', 'so later users do not choose from many more items'
                ) }}
            )
        end as message
    from matched_pools
),

genres as (
    select
        summary.genre_row_share,
        coalesce(consistency.users, 0) as users,
        consistency.first_share,
        consistency.last_share,
        consistency.stranger_share,
        consistency.standard_error
    from {{ ref('recaudit__dataset_summary') }} as summary
    left join {{ ref('recaudit__genre_consistency') }} as consistency on summary.cohort = consistency.cohort
    where summary.cohort = 'all'
),

genres_stay_fixed as (
    select
        last_share / nullif(first_share, 0) as value,
        case
            when genre_row_share = 0 then 'not_run'
            when genre_row_share < 0.8 or users < {{ least_sample }} then 'inconclusive'
            when value < 2 / 3 then 'does_not_hold'
            when last_share - stranger_share > {{ recaudit.z_95() }} * standard_error then 'holds'
            else 'inconclusive'
        end as verdict,
        case
            when genre_row_share = 0 then 'No item in the log has a genre: set recaudit_items to a catalogue of them.'
            when genre_row_share < 0.8
                then printf('Only %.1f%% of the rows have a genre, too few to follow tastes.', 100 * genre_row_share)
            when users < {{ least_sample }}
                then printf(
                    'Testing whether genres stay fixed needs more users with {{ 2 * stage_size }} rows '
                    || 'than the %,d here: lower recaudit_stage_size.',
                    users
                )
            else concat(
                printf(
                    'The top {{ recaudit.setting("top_genres") }} genres of the first {{ stage_size }} rows '
                    || 'cover %.1f%% of those rows and %.1f%% of the last {{ stage_size }}, '
                    || 'where those of another user cover %.1f%%',
                    100 * first_share, 100 * last_share, 100 * stranger_share
                ),
                {{ recaudit.conclusion(
                    'so users stay with the genres they start in',
                    'so users move on to other genres',
                    'so these genres do not tell users apart'
                ) }}
            )
        end as message
    from genres
)

{{ recaudit.stack_findings(300, [
    'pool_grows_by_stage', 'pool_grows_by_cohort', 'overlap_grows_by_stage', 'genres_stay_fixed',
]) }}
