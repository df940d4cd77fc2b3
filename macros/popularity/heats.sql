{# A query: one row per heat, which is a baseline's lists in one batch and one tenth of its period.
     members  the heat's lists
     leaders  every item whose bound over the period reaches the heat's lowest cutoff, unless all members have seen it,
              with bounds on its score from the heat's first time to its last, and the seats that have seen it.
              The highest bound comes first. #}
{% macro heats(lists, all_lists, period_bounds, forms) -%}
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
            min(cutoff) as cutoff,
            -- A member without a seat hides nothing, so no item is seen by all.
            case when min(seat) > 0 then bit_or(seat) else -1 end as seats,
            array_agg({{ recaudit.record({
                'case_key': 'case_key', 'as_of_us': 'as_of_us', 'seat': 'seat', 'reach': 'reach', 'known_floor': 'known_floor',
            }) }}) as members
        from {{ lists }}
        group by run_key, model_key, batch_key, period_key, slice_key, window_us
    ),

    -- A tier's first item tells whether a heat needs the tier, so no heat is compared with the whole catalogue.
    -- Unless it is kept whole, DuckDB may join a small log's bounds to each other by their tier alone.
    tiers as {{ recaudit.kept_whole() }} (
        select run_key, model_key, heat_key, batch_key, period_key, window_us, first_us, last_us, seats, cutoff, tier
        from grouped
        inner join {{ period_bounds }} as bounds using (run_key, model_key, period_key)
        where bit_count(period_rank) = 1 and {{ period_standing }} >= cutoff
    ),

    candidates as (
        select run_key, model_key, item_key, heat_key, batch_key, window_us, first_us, last_us, seats, high_score
        from {{ period_bounds }} as bounds
        inner join tiers using (run_key, model_key, period_key, tier)
        where {{ period_standing }} >= cutoff
    ),

    sightings as (
        {{ recaudit.sightings(lists, all_lists, 'candidates') }}
    ),

    unseen_by_some as (
        select candidates.*, coalesce(seen_by, 0) as seen_by
        from candidates
        left join sightings using (run_key, batch_key, item_key)
        where (coalesce(seen_by, 0) & seats) <> seats
    ),

    bounded as (
        select run_key, model_key, item_key, heat_key, seen_by, first_us, last_us, high_score as low_score, high_score
        from unseen_by_some
        where model_key = {{ recaudit.model_key('most_pop') }}
        union all
        ({{ recaudit.score_bounds(
            forms, 'timelines', 'unseen_by_some', ['heat_key', 'seen_by', 'first_us', 'last_us'], 'first_us', 'last_us'
        ) }})
    ),

    ranked as (
        select
            run_key,
            model_key,
            heat_key,
            array_sort(array_agg({{ recaudit.record({
                'minus_high_score': '-high_score', 'item_key': 'item_key', 'low_score': 'low_score', 'seen_by': 'seen_by',
            }) }})) as leaders
        from bounded
        where high_score > 0
        group by run_key, model_key, heat_key
    )

    select run_key, model_key, window_us, cutoff, members, leaders
    from grouped
    left join ranked using (run_key, model_key, heat_key)
{%- endmacro %}
