{# A query: one row for each of `lists`, which have the columns of seated_lists and these:
     cutoff       the standing down to which the list meets the period's items
     reach        how many of its heat's leaders it looks at
     known_floor  a standing that k of its unseen items are sure to reach, or 1, which any listed item reaches
   It gives:
     known_floor  the same, raised by what the list has met
     is_proven    whether no item that it hasn't looked at can reach that floor
     is_in_order  whether the bounds of its first items are all apart, so that no exact score is needed
     contenders   if it is proven, the unseen items that can reach the floor, highest bound first #}
{% macro shortlists(lists, all_lists, period_bounds, forms) -%}
    {%- set k, at, each, those, size = recaudit.max_k(), recaudit.element, recaudit.each, recaudit.those, recaudit.size -%}
    with heats as (
        {{ recaudit.heats(lists, all_lists, period_bounds, forms) }}
    ),

    -- An array for each field, since picking from an array of structs copies them whole.
    seated as (
        select
            run_key,
            model_key,
            window_us,
            cutoff,
            {{ each('leaders', 'leader', 'leader.item_key') }} as item_keys,
            {{ each('leaders', 'leader', recaudit.standing('leader.low_score', 'leader.item_key')) }} as lows,
            {{ each('leaders', 'leader', recaudit.standing('-leader.minus_high_score', 'leader.item_key')) }} as highs,
            {{ each('leaders', 'leader', 'leader.seen_by') }} as seen_by,
            members
        from heats
    ),

    {%- set places = recaudit.series(1, 'least(member.reach, coalesce(' ~ size('highs') ~ ', 1))') %}
    {%- set is_unseen %}({{ at('seen_by', 'place') }} & seat) = 0{% endset %}
    searched as (
        select *, {{ those(places, 'place', is_unseen) }} as unseen
        from (select *, member.seat from (select *, {{ recaudit.explode('members') }} as member from seated))
    ),

    {%- set first_lows = each(recaudit.head('unseen', k), 'place', at('lows', 'place')) %}
    {%- set overlaps_next %}{{ at('lows', at('unseen', 'rank')) }} < coalesce({{ at('highs', at('unseen', 'rank + 1')) }}, 1){% endset %}
    floored as (
        select
            *,
            greatest(member.known_floor, case when {{ size('unseen') }} >= {{ k }} then {{ recaudit.lowest(first_lows) }} end)
                as known_floor,
            coalesce({{ size(those(recaudit.series(1, k), 'rank', overlaps_next)) }}, 0) = 0 as is_in_order
        from searched
    ),

    judged as (
        select *, known_floor >= greatest(cutoff, {{ at('highs', 'member.reach + 1') }} + 1) as is_proven from floored
    )

    {%- set contending %}
        case
            when is_proven and is_in_order then {{ recaudit.head('unseen', k) }}
            when is_proven then {{ those('unseen', 'place', at('highs', 'place') ~ ' >= known_floor') }}
        end
    {%- endset %}
    select
        run_key,
        model_key,
        window_us,
        member.case_key,
        member.as_of_us,
        known_floor,
        is_proven,
        is_in_order,
        {{ each(contending, 'place', at('item_keys', 'place')) }} as contenders
    from judged
{%- endmacro %}
