{# One round of int_recaudit__shortlists, over its `leaders` and `ceilings`: each case meets at least `depth` leaders.
   They are met in blocks, so that the join is an equality and no case is compared with leaders it doesn't need. #}
{% macro meet_leaders(cases, depth) -%}
    {%- set block_size = 8 -%}
    with asking as (
        select
            *,
            cast(floor(({{ depth }}) / {{ block_size }}) as int) + 1 as blocks
        from {{ cases }}
    ),

    case_blocks as (
        select
            run_key,
            model_key,
            user_key,
            day_key,
            {{ recaudit.explode(recaudit.series(0, 'blocks - 1')) }} as block
        from asking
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
                and cast(case_blocks.block as int) = cast({{ recaudit.divide_whole('leaders.ahead', block_size) }} as int)
    ),

    unseen as (
        {{ recaudit.unseen('met', 'asking') }}
    ),

    floors as (
        {{ recaudit.floors('unseen') }}
    ),

    proofs as (
        select
            asking.run_key,
            asking.model_key,
            asking.user_key,
            asking.as_of_us,
            coalesce(floors.floor_standing, 1) as floor_standing,
            coalesce(floors.floor_standing, 1) > greatest(
                coalesce({{ recaudit.standing('first_unmet.high_score', 'first_unmet.item_key') }}, 0),
                ceilings.floor_standing
            ) as is_proven
        from asking
        left join floors
            on asking.run_key = floors.run_key and asking.model_key = floors.model_key and asking.user_key = floors.user_key
        inner join ceilings
            on asking.run_key = ceilings.run_key and asking.model_key = ceilings.model_key and asking.day_key = ceilings.day_key
        left join leaders as first_unmet
            on
                asking.run_key = first_unmet.run_key
                and asking.model_key = first_unmet.model_key
                and asking.day_key = first_unmet.day_key
                and asking.blocks * {{ block_size }} = first_unmet.ahead
                and first_unmet.ahead % {{ block_size }} = 0
    )

    select
        proofs.run_key,
        proofs.model_key,
        proofs.user_key,
        proofs.as_of_us,
        proofs.is_proven,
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
{%- endmacro %}
