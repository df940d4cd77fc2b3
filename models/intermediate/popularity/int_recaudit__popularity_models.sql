{%- set asked = recaudit.setting('baselines') | join("', '") -%}

select distinct
    model_key,
    model
from {{ ref('int_recaudit__popularity_weights') }}
where model in ('{{ asked }}')
union all
select
    {{ recaudit.baseline_key('personal_pop') }} as model_key,
    'personal_pop' as model
where {{ recaudit.runs_personal_pop() | lower }}
