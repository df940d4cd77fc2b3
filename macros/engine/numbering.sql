{# A query: `rows`, whose ids are distinct, with `id_number` counting from 1 in id order. #}
{% macro numbered_by_id(rows, id) -%}
    {{ return(adapter.dispatch('numbered_by_id', 'recaudit')(rows, id)) }}
{%- endmacro %}

{% macro default__numbered_by_id(rows, id) -%}
    select *, cast(row_number() over (order by length({{ id }}), {{ id }}) as int) as id_number from {{ rows }}
{%- endmacro %}

{# One window would send every id to one task. Ids picked by their hash cut the order into ranges of a like size,
   and each range is numbered on its own, after those before it. #}
{% macro spark__numbered_by_id(rows, id) -%}
    {%- set place = 'struct(length(' ~ id ~ ') as size, ' ~ id ~ ' as id)' -%}
    with fences as (
        select min_by({{ place }}, struct(xxhash64({{ id }}), {{ id }}), 127) as fences from {{ rows }}
    ),

    ranged as (
        select {{ rows }}.*, size(filter(fences.fences, fence -> fence < {{ place }})) as id_range
        from {{ rows }}
        cross join fences
    ),

    ranges as (
        select id_range, sum(count(*)) over (order by id_range) - count(*) as ids_before
        from ranged
        group by id_range
    )

    select /*+ broadcast(ranges) */
        ranged.*,
        cast(ranges.ids_before + row_number() over (partition by ranged.id_range order by length({{ id }}), {{ id }}) as int)
            as id_number
    from ranged
    inner join ranges on ranged.id_range = ranges.id_range
{%- endmacro %}
