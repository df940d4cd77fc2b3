{%- set enough_users = 'users >= ' ~ recaudit.least_sample() %}
{%- set too_few = 'but there are too few users to tell' %}

with facts as (
    select
        summary.*,
        summary.last_at >= summary.first_at + interval 30 day as spans_a_month,
        bursts.tied_share,
        bursts.three_row_users,
        bursts.three_row_burst_share,
        exists(select 1 from {{ ref('stg_recaudit__items') }}) as has_catalogue
    from {{ ref('recaudit__dataset_summary') }} as summary
    inner join {{ ref('recaudit__burstiness') }} as bursts on summary.cohort = bursts.cohort
    where summary.cohort = 'all'
),

histories_are_bursts as (
    select
        three_row_burst_share as value,
        {{ recaudit.share_verdict(
            'three_row_burst_share', 0.5, 'spans_a_month and three_row_users >= ' ~ recaudit.least_sample()
        ) }} as verdict,
        concat(
            printf(
                '%.1f%% of the %,d users with three or more rows did everything within five days',
                100 * coalesce(three_row_burst_share, 0), three_row_users
            ),
            case
                when not spans_a_month then ', but the whole log spans under 30 days, too short to tell.'
                else {{ recaudit.conclusion(
                    'so a typical history is one sitting, not a taste that unfolds over time',
                    'so most histories unfold over time',
                    too_few
                ) }}
            end
        ) as message
    from facts
),

times_are_often_tied as (
    select
        tied_share as value,
        {{ recaudit.share_verdict('tied_share', 0.05, enough_users) }} as verdict,
        concat(
            printf('%.1f%% of the rows share their instant with another row of the same user', 100 * tied_share),
            {{ recaudit.conclusion(
                'so the order of a history is partly a guess', 'so the order of a history is mostly known', too_few
            ) }}
        ) as message
    from facts
),

users_come_back_to_items as (
    select
        comeback_share as value,
        {{ recaudit.share_verdict('comeback_share', 0.05, enough_users) }} as verdict,
        concat(
            printf('%.1f%% of the rows are a user coming back to an item at a later time', 100 * comeback_share),
            {{ recaudit.conclusion(
                'so repeats are part of what is predicted here' if recaudit.setting('repeats') == 'keep'
                else 'and this build left them out: set recaudit_repeats to keep to predict them too',
                'so this log is about finding new items',
                too_few
            ) }}
        ) as message
    from facts
),

strays as (
    select
        stray_rows,
        {{ recaudit.to_timestamp('last_us') }} as last_sound_at,
        {{ recaudit.to_timestamp('case when stray_rows > 0 then stray_from_us end') }} as first_stray_at
    from {{ ref('int_recaudit__log_span') }}
),

days as (
    select
        timeline.day,
        timeline.interactions,
        year(timeline.day) between 1971 and 2099 as is_possible
    from {{ ref('recaudit__daily_timeline') }} as timeline
    inner join strays on timeline.day <= cast(strays.last_sound_at as date)
),

running_shares as (
    select
        year(day) as day_year,
        sum(interactions) over (order by day) / sum(interactions) over () as share_so_far
    from days
    where is_possible
),

-- The years of the middle 98% of the rows.
bulk as (
    select
        min(day_year) filter (where share_so_far > 0.01) as first_year,
        min(day_year) filter (where share_so_far >= 0.99) as last_year
    from running_shares
),

absurd_days as (
    select
        cast(coalesce(sum(days.interactions), 0) as bigint) as absurd_rows,
        min(year(days.day)) as earliest,
        max(year(days.day)) as latest
    from days
    cross join bulk
    where
        not days.is_possible
        or greatest(bulk.first_year - year(days.day), year(days.day) - bulk.last_year)
        > greatest(10, 2 * (bulk.last_year - bulk.first_year))
),

time_facts as (
    select
        facts.*,
        strays.stray_rows,
        least(absurd_days.absurd_rows + strays.stray_rows, facts.interactions) as absurd_rows,
        coalesce(absurd_days.earliest, year(strays.first_stray_at)) as earliest,
        case when strays.stray_rows > 0 then year(facts.last_at) else absurd_days.latest end as latest
    from facts
    cross join absurd_days
    cross join strays
),

some_times_are_absurd as (
    select
        absurd_rows / interactions as value,
        {{ recaudit.share_verdict('absurd_rows', 1, 'absurd_rows > 0 or ' ~ enough_users) }} as verdict,
        concat(
            printf('%,d of the %,d rows have an unlikely time', absurd_rows, interactions),
            case
                when earliest = latest then printf(' (in the year %d)', earliest)
                when earliest < latest then printf(' (from the year %d to the year %d)', earliest, latest)
                else printf(' (the log runs from %d to %d)', year(first_at), year(last_at))
            end,
            {{ recaudit.conclusion(
                'which distorts releases, cohorts and splits: '
                ~ 'correct recaudit_time_format, or leave them out with recaudit_where',
                'so the calendar looks sound',
                too_few
            ) }},
            case when stray_rows = 0 then '' else printf(
                ' Of these, %,d came last, after a long gap: '
                || 'they move no {{ "fold and no " if recaudit.is_backtest() }}trending list.',
                stray_rows
            ) end
        ) as message
    from time_facts
),

catalogue_covers_the_log as (
    select
        case when has_catalogue then catalogued_share end as value,
        case
            when has_catalogue then {{ recaudit.share_verdict('catalogued_share', 0.95, enough_users) }}
            else 'not_run'
        end as verdict,
        case
            when not has_catalogue then 'There is no catalogue: set recaudit_items to get titles and genres.'
            else concat(
                printf(
                    'The catalogue has %,d of the %,d items in the log (%.1f%%)',
                    catalogued_items, items, 100 * catalogued_share
                ),
                {{ recaudit.conclusion(
                    'so it describes this log', 'so titles and genres are missing: check that the ids match', too_few
                ) }}
            )
        end as message
    from facts
)

{{ recaudit.stack_findings(200, [
    'histories_are_bursts',
    'times_are_often_tied',
    'users_come_back_to_items',
    'some_times_are_absurd',
    'catalogue_covers_the_log',
]) }}
