{# A query: one row per run, baseline and batch of `lists`, which has the columns of int_recaudit__popularity_cases,
   `floor_standing`, which k of a list's items are known to reach, and `cutoff_standing`.
     members  the batch's lists
     leaders  every item whose bound over the period reaches the batch's lowest cutoff, with bounds on its standing from
              the batch's first time to its last, and the seats that have seen it. The highest bound comes first. #}
{% macro heats(lists, timelines) -%}
    {%- set period_bounds = ref('int_recaudit__period_bounds') -%}
    {%- set period_standing = recaudit.standing('bounds.high_score', 'bounds.item_key') -%}
    with batches as (
        select
            run_key,
            model_key,
            batch_key,
            period_key,
            min(as_of_us) as first_us,
            max(as_of_us) as last_us,
            min(cutoff_standing) as cutoff_standing,
            array_agg({{ recaudit.record({
                'user_key': 'user_key',
                'as_of_us': 'as_of_us',
                'seat': 'seat',
                'hidden_items': 'hidden_items',
                'floor_standing': 'floor_standing',
            }) }}) as members
        from {{ lists }}
        group by run_key, model_key, batch_key, period_key
    ),

    -- A tier's first item tells whether a batch needs the tier, so no batch is compared with the whole catalogue.
    tiers as (
        select
            batches.run_key,
            batches.model_key,
            batches.batch_key,
            batches.period_key,
            batches.first_us,
            batches.last_us,
            batches.cutoff_standing,
            bounds.tier
        from batches
        inner join {{ period_bounds }} as bounds
            on
                batches.run_key = bounds.run_key
                and batches.model_key = bounds.model_key
                and batches.period_key = bounds.period_key
                and batches.cutoff_standing <= {{ period_standing }}
        where bit_count(bounds.period_rank) = 1
    ),

    candidates as (
        select
            tiers.run_key,
            tiers.model_key,
            bounds.item_key,
            tiers.batch_key,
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
        select run_key, model_key, item_key, batch_key, first_us, last_us, high_score as low_score, high_score
        from candidates
        where model_key = {{ recaudit.baseline_key('most_pop') }}
        {%- if recaudit.time_aware_baselines() %}
        union all
        ({{ recaudit.score_bounds(
            recaudit.time_aware_baselines(), timelines, 'candidates', ['batch_key', 'first_us', 'last_us'], 'first_us', 'last_us'
        ) }})
        {%- endif %}
    ),

    seats as (
        select distinct run_key, user_key, batch_key, seat
        from {{ lists }}
        where hidden_items > 0
    ),

    candidate_items as (
        select run_items.run_key, run_items.item_key
        from {{ ref('int_recaudit__run_items') }} as run_items
        semi join candidates on run_items.run_key = candidates.run_key and run_items.item_key = candidates.item_key
    ),

    -- With a `where` in place of the `case`, DuckDB may first group the whole log by user and item.
    sightings as (
        select seats.run_key, seats.batch_key, seen.item_key, bit_or(case when seen.is_seen then seats.seat end) as seen_by
        from {{ ref('int_recaudit__run_rows') }} as seen
        inner join seats on seen.run_key = seats.run_key and seen.user_key = seats.user_key
        semi join candidate_items on seen.run_key = candidate_items.run_key and seen.item_key = candidate_items.item_key
        group by seats.run_key, seats.batch_key, seen.item_key
    ),

    ranked as (
        select
            bounded.run_key,
            bounded.model_key,
            bounded.batch_key,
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
        where bounded.high_score > 0
        group by bounded.run_key, bounded.model_key, bounded.batch_key
    )

    select batches.run_key, batches.model_key, batches.cutoff_standing, batches.members, ranked.leaders
    from batches
    left join ranked
        on
            batches.run_key = ranked.run_key
            and batches.model_key = ranked.model_key
            and batches.batch_key = ranked.batch_key
{%- endmacro %}
