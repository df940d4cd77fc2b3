{# A query: one row for each of `lists`, which are as for recaudit.heats.
     floor_standing  a standing that k unseen items are sure to reach; 1, which any listed item reaches, if there are fewer
     is_proven       whether no item under the cutoff can reach the floor
     contenders      if so, the unseen items that can, highest bound first
     is_in_order     whether their bounds are all apart, so that no exact score is needed #}
{% macro shortlists(lists, all_lists, period_bounds, models) -%}
    {%- set k, at = recaudit.max_k(), recaudit.element -%}
    with heats as (
        {{ recaudit.heats(lists, all_lists, period_bounds, models) }}
    ),

    sorted_twice as (
        select
            *,
            array_sort({{ recaudit.each('leaders', 'leader', recaudit.record({
                'minus_low_standing': '-leader.low_standing', 'seen_by': 'leader.seen_by',
            })) }}) as leaders_by_low
        from heats
    ),

    -- An array for each field, since picking from an array of structs copies them whole.
    split_up as (
        select
            run_key,
            model_key,
            window_us,
            cutoff_standing,
            members,
            {%- for name, leaders, field in [
                ('item_keys', 'leaders', 'leader.item_key'),
                ('fixed_scores', 'leaders', 'leader.fixed_score'),
                ('lows', 'leaders', 'leader.low_standing'),
                ('highs', 'leaders', '-leader.minus_high_standing'),
                ('seen_by', 'leaders', 'leader.seen_by'),
                ('sorted_lows', 'leaders_by_low', '-leader.minus_low_standing'),
                ('sorted_seen_by', 'leaders_by_low', 'leader.seen_by'),
            ] %}
            {{ recaudit.each(leaders, 'leader', field) }} as {{ name }},
            {%- endfor %}
            coalesce({{ recaudit.size('leaders') }}, 1) as last_place
        from sorted_twice
    ),

    exploded as (
        select
            *,
            {{ recaudit.explode('members') }} as member
        from (
            select
                *,
                {{ recaudit.each(
                    recaudit.series(0, recaudit.tier_of('last_place')), 'tier', at('highs', '1 << tier')
                ) }} as tier_highs
            from split_up
        ) as tiered
    ),

    seated as (
        select *, member.seat from exploded
    ),

    -- The k-th unseen leader is usually found by the first, shorter search.
    {%- set searches = [] %}
    {%- for depth in [recaudit.divide_whole('member.hidden_items', 4) ~ ' + ' ~ 2 * k, 'member.hidden_items + ' ~ k] %}
        {%- set places = recaudit.series(1, 'least(' ~ depth ~ ', last_place)') %}
        {%- do searches.append(at(recaudit.those(places, 'place', '(' ~ at('sorted_seen_by', 'place') ~ ' & seat) = 0'), k)) %}
    {%- endfor %}
    floored as (
        select
            *,
            greatest(member.floor_standing, {{ at('sorted_lows', 'coalesce(' ~ searches | join(', ') ~ ')') }}) as floor_standing
        from seated
    ),

    {%- set tiers_in_reach = recaudit.size(recaudit.those('tier_highs', 'high', 'high >= floor_standing')) %}
    met as (
        select
            *,
            {{ recaudit.those(
                recaudit.series(1, '1 << ' ~ tiers_in_reach),
                'place', '(' ~ at('seen_by', 'place') ~ ' & seat) = 0 and ' ~ at('highs', 'place') ~ ' >= floor_standing'
            ) }} as places
        from floored
    )

    {%- set overlaps_next = at('lows', at('places', 'rank')) ~ ' <= coalesce(' ~ at('highs', at('places', 'rank + 1')) ~ ', 1)' %}
    select
        run_key,
        model_key,
        window_us,
        member.case_key,
        member.as_of_us,
        floor_standing,
        floor_standing >= cutoff_standing as is_proven,
        {{ recaudit.size(recaudit.those(recaudit.series(1, k), 'rank', overlaps_next)) }} = 0 as is_in_order,
        case when floor_standing >= cutoff_standing then {{ recaudit.each('places', 'place', recaudit.record({
            'item_key': at('item_keys', 'place'), 'fixed_score': at('fixed_scores', 'place'),
        })) }} end as contenders
    from met
{%- endmacro %}
