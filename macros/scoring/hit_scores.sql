{# A query: every metric, for each run, model, case, kind of target and k that has a hit.
     lists    run_key, model, case_key, rank, item_key
     targets  run_key, case_key, item_key, target_kind, and the number of `targets` of that kind #}
{% macro hit_scores(lists, targets) -%}
    with ks as ({{ recaudit.list_lengths() }}),

    places as (
        select {{ recaudit.explode(recaudit.series(1, recaudit.max_k())) }} as place
    ),

    ideal_lists as (
        select place, sum(1 / log2(place + 1)) over (order by place) as ideal_gain from places
    ),

    hits as (
        select
            lists.run_key,
            lists.model,
            lists.case_key,
            targets.target_kind,
            targets.targets,
            lists.rank,
            row_number() over (
                partition by lists.run_key, lists.model, lists.case_key, targets.target_kind order by lists.rank
            ) as hits_so_far
        from {{ lists }} as lists
        inner join {{ targets }} as targets
            on lists.run_key = targets.run_key and lists.case_key = targets.case_key and lists.item_key = targets.item_key
    ),

    totals as (
        select
            run_key,
            model,
            case_key,
            target_kind,
            targets,
            k,
            count(*) as hits,
            min(rank) as first_rank,
            sum(1 / log2(rank + 1)) as gain,
            sum(hits_so_far / rank) as precisions
        from hits
        inner join ks on hits.rank <= ks.k
        group by run_key, model, case_key, target_kind, targets, k
    )

    select
        run_key,
        model,
        case_key,
        target_kind,
        {%- for name, metric in recaudit.metrics().items() %}
        {{ recaudit.summable(metric.score) }} as {{ name }},
        {%- endfor %}
        k
    from totals
    inner join ideal_lists on least(totals.k, totals.targets) = ideal_lists.place
{%- endmacro %}


{# A query with one row per list length. #}
{% macro list_lengths() -%}
    select {{ recaudit.explode(recaudit.array(recaudit.setting('ks') | unique | list)) }} as k
{%- endmacro %}
