{{ config(alias='list_overlap') }}

with ks as ({{ recaudit.list_lengths() }}),

models as (
    select * from {{ ref('int_recaudit__run_models') }}
    where {{ recaudit.is_main('run_key') }}
),

cases as (
    select count(*) as test_cases
    from {{ ref('int_recaudit__cases') }}
    where {{ recaudit.is_main('run_key') }}
),

entries as (
    select
        lists.case_key,
        lists.item_key,
        cast(models.model_order as int) as model_order,
        lists.rank
    from {{ ref('int_recaudit__lists') }} as lists
    inner join models on lists.run_key = models.run_key and lists.model = models.model
    where lists.case_key > 0
),

shared as (
    select
        entries.model_order,
        others.model_order as other_order,
        greatest(entries.rank, others.rank) as rank,
        count(*) as items
    from entries
    inner join entries as others
        on
            entries.case_key = others.case_key
            and entries.item_key = others.item_key
            and entries.model_order > others.model_order
    group by entries.model_order, others.model_order, greatest(entries.rank, others.rank)
)

select
    models.model,
    others.model as other_model,
    ks.k,
    coalesce(sum(shared.items), 0) / (ks.k * cases.test_cases) as overlap
from models
inner join models as others on models.model_order > others.model_order
cross join ks
cross join cases
left join shared
    on models.model_order = shared.model_order and others.model_order = shared.other_order and ks.k >= shared.rank
group by models.model, others.model, ks.k, cases.test_cases
order by ks.k, models.model, others.model
