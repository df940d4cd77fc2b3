-- Fails for each model in recaudit_must_beat_popularity that doesn't, or that wasn't scored.
{%- set names = [] %}
{%- for name in recaudit.setting('must_beat_popularity') %}
    {%- do names.append(recaudit.literal(name)) %}
{%- endfor %}

{%- set failures %}
with required as (
    select {{ recaudit.explode(recaudit.array(names or [recaudit.literal(none)])) }} as model
)

select
    required.model,
    coalesce(findings.message, concat(required.model, ' is no learned or own model of this build.')) as reason
from required
left join {{ ref('recaudit__findings') }} as findings
    on required.model = findings.model and findings.finding = 'beats_popularity'
where required.model is not null and findings.verdict is distinct from 'holds'
{%- endset %}

{#- dbt itself would say only how many failed. #}
{%- if names and flags.WHICH in ('build', 'test') %}
    {%- for failure in run_query(failures).rows %}
        {%- do log('recaudit_must_beat_popularity: ' ~ failure.reason, info=true) %}
    {%- endfor %}
{%- endif %}

{{ failures }}
