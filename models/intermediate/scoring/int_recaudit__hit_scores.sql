-- Decimals add up exactly, so means and their ties don't depend on the order in which threads finish.
{% set exact = 'decimal(18, 15)' %}

with targets as (
    select
        targets.run_key,
        targets.user_key,
        targets.item_key,
        'all' as target_kind,
        cases.targets
    from {{ ref('int_recaudit__targets') }} as targets
    inner join {{ ref('int_recaudit__cases') }} as cases
        on targets.run_key = cases.run_key and targets.user_key = cases.user_key

    {% if recaudit.setting('repeats') == 'keep' %}
        union all

        select
            run_key,
            user_key,
            item_key,
            case when is_repeat then 'repeat' else 'new' end as target_kind,
            count(*) over (partition by run_key, user_key, is_repeat) as targets
        from {{ ref('int_recaudit__targets') }}
    {% endif %}
),

ks as ({{ recaudit.list_lengths() }}),

places as (
    select {{ recaudit.explode(recaudit.series(1, recaudit.max_k())) }} as place
),

ideal_lists as (
    select
        place as hits,
        sum(1 / log2(place + 1)) over (order by place) as gain
    from places
),

hits as (
    select
        lists.run_key,
        lists.model,
        lists.user_key,
        targets.target_kind,
        targets.targets,
        lists.rank,
        row_number() over (
            partition by lists.run_key, lists.model, lists.user_key, targets.target_kind order by lists.rank
        ) as hits_so_far
    from {{ ref('int_recaudit__lists') }} as lists
    inner join targets
        on lists.run_key = targets.run_key and lists.user_key = targets.user_key and lists.item_key = targets.item_key
),

totals as (
    select
        hits.run_key,
        hits.model,
        hits.user_key,
        hits.target_kind,
        hits.targets,
        ks.k,
        count(*) as hits,
        min(hits.rank) as first_rank,
        sum(1 / log2(hits.rank + 1)) as gain,
        sum(hits.hits_so_far / hits.rank) as precisions
    from hits
    inner join ks on hits.rank <= ks.k
    group by hits.run_key, hits.model, hits.user_key, hits.target_kind, hits.targets, ks.k
)

select
    totals.run_key,
    totals.model,
    totals.user_key,
    totals.target_kind,
    totals.k,
    cast(1 as {{ exact }}) as hit_rate,
    cast(least(1, totals.gain / ideal_lists.gain) as {{ exact }}) as ndcg,
    cast(1 / totals.first_rank as {{ exact }}) as mrr,
    cast(totals.hits / totals.targets as {{ exact }}) as recall,
    cast(totals.hits / totals.k as {{ exact }}) as precision_at_k,
    cast(totals.precisions / ideal_lists.hits as {{ exact }}) as map_at_k
from totals
inner join ideal_lists on least(totals.k, totals.targets) = ideal_lists.hits
