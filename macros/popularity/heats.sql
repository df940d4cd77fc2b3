{# A query: one row per heat, which is a baseline's lists in one batch and one tenth of its period. `lists` has the columns
   of seated_lists, `floor_standing`, which k of a list's items are known to reach, and `cutoff_standing`.
     members  the heat's lists
     leaders  every item whose bound over the period reaches the heat's lowest cutoff, unless all its lists hide it,
              with bounds on its standing from the heat's first time to its last, and the seats that have seen it.
              The highest bound comes first. #}
{% macro heats(lists, all_lists, period_bounds, models) -%}
    {%- set period_standing = recaudit.standing('bounds.high_score', 'bounds.item_key') -%}
    with grouped as (
        select
            run_key,
            model_key,
            min(case_key) as heat_key,
            batch_key,
            period_key,
            window_us,
            min(as_of_us) as first_us,
            max(as_of_us) as last_us,
            min(cutoff_standing) as cutoff_standing,
            -- A list that hides nothing has no seat, and wants every item.
            case when min(seat) > 0 then bit_or(seat) else -1 end as seats,
            array_agg({{ recaudit.record({
                'case_key': 'case_key',
                'as_of_us': 'as_of_us',
                'seat': 'seat',
                'hidden_items': 'hidden_items',
                'floor_standing': 'floor_standing',
            }) }}) as members
        from {{ lists }}
        group by run_key, model_key, batch_key, period_key, slice_key, window_us
    ),

    -- A tier's first item tells whether a heat needs the tier, so no heat is compared with the whole catalogue.
    -- Unless it is kept whole, DuckDB may join a small log's bounds to each other by their tier alone.
    tiers as {{ recaudit.kept_whole() }} (
        select
            grouped.run_key,
            grouped.model_key,
            grouped.heat_key,
            grouped.batch_key,
            grouped.period_key,
            grouped.window_us,
            grouped.first_us,
            grouped.last_us,
            grouped.cutoff_standing,
            bounds.tier
        from grouped
        inner join {{ period_bounds }} as bounds
            on
                grouped.run_key = bounds.run_key
                and grouped.model_key = bounds.model_key
                and grouped.period_key = bounds.period_key
                and grouped.cutoff_standing <= {{ period_standing }}
        where bit_count(bounds.period_rank) = 1
    ),

    candidates as (
        select
            tiers.run_key,
            tiers.model_key,
            bounds.item_key,
            tiers.heat_key,
            tiers.batch_key,
            tiers.window_us,
            tiers.first_us,
            tiers.last_us,
            bounds.high_score
        from {{ period_bounds }} as bounds
        inner join tiers
            on
                bounds.run_key = tiers.run_key
                and bounds.model_key = tiers.model_key
                and bounds.period_key = tiers.period_key
                and bounds.tier = tiers.tier
                and {{ period_standing }} >= tiers.cutoff_standing
    ),

    bounded as (
        select run_key, model_key, item_key, heat_key, batch_key, first_us, last_us, high_score as low_score, high_score
        from candidates
        where model_key = {{ recaudit.model_key('most_pop') }}
        {%- if models %}
        union all
        ({{ recaudit.score_bounds(
            models, 'timelines', 'candidates', ['heat_key', 'batch_key', 'first_us', 'last_us'], 'first_us', 'last_us'
        ) }})
        {%- endif %}
    ),

    -- Read from the table of all lists, whose size the planner knows, or it would hash the log instead.
    seats as (
        select distinct seated.run_key, user_key, batch_key, history_end, seat
        from {{ all_lists }} as seated
        semi join {{ lists }} as asked on seated.run_key = asked.run_key and seated.case_key = asked.case_key
        where hidden_items > 0
    ),

    -- A user's cases share a history. Each stretch of it meets a batch once, with all the seats that have seen it.
    stretches as (
        select
            run_key,
            user_key,
            batch_key,
            lead(history_end, 1, 0) over latest_first as after_position,
            history_end,
            cast(sum(seat) over latest_first as bigint) as seats
        from seats
        window latest_first as (partition by run_key, user_key, batch_key order by history_end desc)
    ),

    candidate_items as (
        select run_items.run_key, run_items.item_key
        from {{ ref('int_recaudit__run_items') }} as run_items
        semi join candidates on run_items.run_key = candidates.run_key and run_items.item_key = candidates.item_key
    ),

    -- With a `where` in place of the `case`, DuckDB may first group the whole log by user and item.
    sightings as (
        select
            stretches.run_key,
            stretches.batch_key,
            seen.item_key,
            bit_or(case when seen.is_seen then stretches.seats end) as seen_by
        from {{ ref('int_recaudit__run_rows') }} as seen
        inner join stretches
            on
                seen.run_key = stretches.run_key
                and seen.user_key = stretches.user_key
                and seen.user_position > stretches.after_position
                and seen.user_position <= stretches.history_end
        semi join candidate_items on seen.run_key = candidate_items.run_key and seen.item_key = candidate_items.item_key
        group by stretches.run_key, stretches.batch_key, seen.item_key
    ),

    ranked as (
        select
            bounded.run_key,
            bounded.model_key,
            bounded.heat_key,
            array_sort(array_agg({{ recaudit.record({
                'minus_high_standing': '-' ~ recaudit.standing('bounded.high_score', 'bounded.item_key'),
                'item_key': 'bounded.item_key',
                'low_standing': recaudit.standing('bounded.low_score', 'bounded.item_key'),
                'fixed_score': 'case when bounded.low_score = bounded.high_score then bounded.high_score end',
                'seen_by': 'coalesce(sightings.seen_by, 0)',
            }) }})) as leaders
        from bounded
        left join sightings
            on
                bounded.run_key = sightings.run_key
                and bounded.batch_key = sightings.batch_key
                and bounded.item_key = sightings.item_key
        inner join grouped
            on
                bounded.run_key = grouped.run_key
                and bounded.model_key = grouped.model_key
                and bounded.heat_key = grouped.heat_key
        where bounded.high_score > 0 and (grouped.seats & coalesce(sightings.seen_by, 0)) <> grouped.seats
        group by bounded.run_key, bounded.model_key, bounded.heat_key
    )

    select grouped.run_key, grouped.model_key, grouped.window_us, grouped.cutoff_standing, grouped.members, ranked.leaders
    from grouped
    left join ranked
        on
            grouped.run_key = ranked.run_key
            and grouped.model_key = ranked.model_key
            and grouped.heat_key = ranked.heat_key
{%- endmacro %}
