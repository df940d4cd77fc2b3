{%- set metric, k = recaudit.setting('primary_metric'), recaudit.max_k() %}
{%- set least_sample = recaudit.least_sample() %}
{%- set time_aware = recaudit.models_with('is_live') | select('in', recaudit.models_with('made_by', 'counts')) %}

with scores as (
    select
        model,
        test_users,
        hit_users as hits,
        {{ metric }} as score
    from {{ ref('recaudit__leaderboard') }}
    where cohort = 'all' and k = {{ k }}
),

contests as (
    select
        scores.*,
        most_pop.score as most_pop_score,
        most_pop.hits as most_pop_hits,
        comparisons.p_adjusted,
        comparisons.difference > 0 and comparisons.p_adjusted < 0.05 as wins,
        max(comparisons.difference_high) over () as largest_possible_difference
    from {{ ref('recaudit__model_comparisons') }} as comparisons
    inner join scores on comparisons.model = scores.model
    inner join scores as most_pop on comparisons.baseline = most_pop.model
    where
        comparisons.cohort = 'all'
        and comparisons.k = {{ k }}
        and comparisons.metric = '{{ metric }}'
        and comparisons.baseline = 'most_pop'
        and comparisons.model in {{ recaudit.name_list(time_aware) }}
),

best_contest as (
    select *
    from contests
    order by wins desc, score desc, model asc
    limit 1
),

contest as (
    {{ recaudit.row_or_nulls('best_contest') }}
),

time_aware_popularity_wins as (
    select
        score / nullif(most_pop_score, 0) - 1 as value,
        case
            when model is null then 'not_run'
            when test_users < {{ least_sample }} or greatest(hits, most_pop_hits) < {{ recaudit.least_hits() }}
                then 'inconclusive'
            when wins then 'holds'
            when largest_possible_difference < 0.1 * most_pop_score then 'does_not_hold'
            else 'inconclusive'
        end as verdict,
        case
            when model is null then 'To test time-aware popularity, put it and most_pop in recaudit_baselines.'
            else concat(
                printf(
                    'On %,d test users, {{ recaudit.primary_label() }} is %.4f for %s against %.4f for most_pop',
                    test_users, score, model, most_pop_score
                ),
                case when value is null then '' else printf(' (%+.0f%%)', 100 * value) end,
                {{ recaudit.conclusion(
                    'so the usual baseline is too easy to beat', 'so counting by time gains little or nothing here'
                ) }}
            )
        end as message
    from contest
),

-- The backtest has no future to list, so beside it the usual split is measured.
leakage as (
    select
        max(coalesce(future_items.future_item_share, 0)) as future_item_share,
        max(scores.test_users) as test_users
    from {{ ref('int_recaudit__run_scores') }} as scores
    inner join {{ ref('int_recaudit__runs') }} as runs on scores.run_key = runs.run_key
    left join {{ ref('int_recaudit__future_items') }} as future_items
        on scores.run_key = future_items.run_key and scores.model = future_items.model
    where
        scores.model = 'most_pop'
        and runs.cohort = 'all'
        and runs.experiment = '{{ "usual_split" if recaudit.is_backtest() else "none" }}'
),

most_pop_lists_future_items as (
    select
        future_item_share as value,
        case
            when test_users is null then 'not_run'
            else {{ recaudit.share_verdict('future_item_share', 0.01, 'test_users >= ' ~ least_sample) }}
        end as verdict,
        case
            when test_users is null
                then '{{ "The usual split has no case here, so no future item can be listed." if recaudit.is_backtest()
                    else "To test whether most_pop lists future items, put it in recaudit_baselines." }}'
            else concat(
                '{{ "Under the usual split, last_instant, " if recaudit.is_backtest() }}',
                printf(
                    '%.1f%% of the items that most_pop lists did not exist yet at the time of the test case',
                    100 * future_item_share
                ),
                {{ recaudit.conclusion(
                    'so that split lets models see the future, which the backtest does not' if recaudit.is_backtest()
                    else 'so this split lets models see the future: set recaudit_split to backtest to prevent it',
                    'so hardly a place in its lists is lost that way',
                    'but there are too few test users to tell'
                ) }}
            )
        end as message
    from leakage
),

-- Light users are the groups that reach into the less active half of the users,
-- heavy users the other groups that reach into the most active fifth.
group_sides as (
    select
        activity_group,
        case
            when 2 * (sum(count(*)) over lighter - count(*)) < sum(count(*)) over () then 'light'
            when 5 * sum(count(*)) over lighter > 4 * sum(count(*)) over () then 'heavy'
        end as side
    from {{ ref('int_recaudit__user_activity') }}
    group by activity_group
    window lighter as (order by activity_group)
),

sided_users as (
    select
        users.*,
        group_sides.side
    from {{ ref('int_recaudit__user_activity') }} as users
    inner join group_sides on users.activity_group = group_sides.activity_group
),

crowd as (
    select
        count(*) filter (where side = 'light') as light_users,
        count(*) filter (where side = 'heavy') as heavy_users,
        max(interactions) filter (where side = 'light') as light_rows,
        min(interactions) filter (where side = 'heavy') as heavy_rows,
        avg(popular_share) filter (where side = 'light') as light_share,
        avg(popular_share) filter (where side = 'heavy') as heavy_share,
        var_samp(popular_share) filter (where side = 'light') as light_variance,
        var_samp(popular_share) filter (where side = 'heavy') as heavy_variance,
        avg(chance_share) filter (where side = 'light') as chance_share
    from sided_users
),

light_users_follow_the_crowd as (
    select
        light_share - heavy_share as value,
        {{ recaudit.effect_verdict(
            'value',
            'sqrt(light_variance / light_users + heavy_variance / heavy_users)',
            0.05,
            'chance_share between 1e-12 and 0.5 and least(light_users, heavy_users) >= ' ~ least_sample
        ) }} as verdict,
        case
            when least(light_users, heavy_users) < {{ least_sample }}
                then printf(
                    'There are too few users to tell who follows the crowd: %,d light and %,d heavy.',
                    light_users, heavy_users
                )
            when chance_share < 1e-12
                then
                    'No item was popular yet when these users were active, so none could follow the crowd: '
                    || 'shorten recaudit_period.'
            when chance_share > 0.5
                then printf(
                    'A blind pick would be a popular item %.1f%% of the time, '
                    || 'too often to tell who follows the crowd: lower recaudit_popular_top.',
                    100 * chance_share
                )
            else concat(
                printf(
                    'Users with up to %,d rows pick a popular item %.1f%% of the time '
                    || 'and those with %,d or more %.1f%%, where a blind pick would get %.1f%%',
                    light_rows, 100 * light_share, heavy_rows, 100 * heavy_share, 100 * chance_share
                ),
                {{ recaudit.conclusion(
                    'so light users follow the crowd more',
                    'so light users follow the crowd little or no more than others'
                ) }}
            )
        end as message
    from crowd
)

{{ recaudit.stack_findings(100, [
    'time_aware_popularity_wins', 'most_pop_lists_future_items', 'light_users_follow_the_crowd',
]) }}
