select
    runs.run_key,
    models.model_key,
    models.model,
    models.kind,
    models.made_by
from {{ ref('int_recaudit__runs') }} as runs
cross join {{ ref('int_recaudit__models') }} as models
where
    (runs.experiment = 'usual_split' and models.model = 'most_pop')
    or (models.is_asked and case runs.models
        when 'all' then true
        when 'fitted' then models.kind = 'learned' or models.model = 'most_pop'
        when 'ordered' then models.reads_order
    end)
