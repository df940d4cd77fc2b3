{%- set has_no_future = recaudit.setting('split') in ('backtest', 'global_time') %}

select
    models.*,  -- noqa: AM04
    checks.cases_without_list / checks.test_cases as missing_share,
    coalesce(future_items.unreleased_share, 0) as unreleased_share,
    {{ has_no_future | lower }}
    and coalesce(future_items.unreleased_share, 0) >= 0.01
    and not (models.is_driven or models.is_served or models.lists_new_items) as knows_the_future
from {{ ref('int_recaudit__own_models') }} as models
inner join {{ ref('recaudit__list_checks') }} as checks on models.model = checks.model
left join {{ ref('int_recaudit__future_items') }} as future_items
    on models.model = future_items.model and {{ recaudit.is_main('future_items.run_key') }}
