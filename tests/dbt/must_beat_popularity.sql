-- Fails for each model in recaudit_must_beat_popularity that doesn't, or that wasn't scored in this build.
-- It waits for the answer, which dbt would otherwise skip when it fails: {{ ref('recaudit__answer') }}
{%- set names = [] %}
{%- for name in recaudit.setting('must_beat_popularity') %}
    {%- do names.append(recaudit.literal(name)) %}
{%- endfor %}

{%- set is_judging = names and flags.WHICH in ('build', 'test', 'retry') %}
{%- set stale = recaudit.stale_verdicts() if is_judging else none %}

{%- set failures %}
with required as (
    select {{ recaudit.explode(recaudit.array(names or [recaudit.literal(none)])) }} as model
)

select
    required.model,
    {{ recaudit.one_line(
        'coalesce(' ~ recaudit.literal(stale)
        ~ ", findings.message, concat(required.model, ' is no learned or own model of this build.'))"
    ) }} as reason
from required
left join {{ ref('recaudit__findings') }} as findings
    on required.model = findings.model and findings.finding = 'beats_popularity'
where required.model is not null and (findings.verdict is distinct from 'holds' or {{ (stale is not none) | lower }})
{%- endset %}

{#- dbt itself would say only how many failed. #}
{%- if is_judging %}
    {%- for failure in run_query(failures).rows %}
        {%- do log('recaudit_must_beat_popularity: ' ~ failure.reason, info=true) %}
    {%- endfor %}
{%- endif %}

{{ failures }}
