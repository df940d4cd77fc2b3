{{ config(alias='trending_items') }}

-- Seen from just after the last row, so that every row counts, but for stray ones.
with log_end as (
    select
        chosen.run_key,
        0 as case_key,
        span.last_us + 1 as as_of_us,
        span.last_us + 1 as learns_until_us,
        chosen.window_us
    from {{ ref('int_recaudit__chosen_windows') }} as chosen
    cross join {{ ref('int_recaudit__log_span') }} as span
    where {{ recaudit.is_main('chosen.run_key') }}
),

all_rows as {{ recaudit.inlined() }} (
    select
        {{ recaudit.main_run_key() }} as run_key,
        item_key,
        occurred_us
    from {{ ref('int_recaudit__interactions') }}
),

scores as (
    {{ recaudit.defined_scores('log_end', 'all_rows') }}
),

ranked as (
    {{ recaudit.defined_lists('scores') }}
)

select
    ranked.model,
    ranked.rank,
    items.item_id,
    catalogue.title,
    ranked.score,
    {{ recaudit.to_timestamp('log_end.as_of_us - 1') }} as as_of
from ranked
semi join {{ ref('int_recaudit__models') }} as models on ranked.model = models.model and models.is_asked
inner join {{ ref('int_recaudit__items') }} as items on ranked.item_key = items.item_key
left join {{ ref('stg_recaudit__items') }} as catalogue on items.item_id = catalogue.item_id
cross join log_end
order by ranked.model, ranked.rank
