{# A query: the models in the var `claim` for which `finding` doesn't hold, or that this build didn't judge.
   It waits for the answer and the history's views, which dbt would otherwise skip when a gate fails. #}
{% macro gate(claim, finding, unjudged) %}
{%- do [ref('recaudit__answer'), ref('recaudit__builds'), ref('recaudit__score_history')] %}
{%- set names = [] %}
{%- for name in recaudit.setting(claim) %}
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
        'coalesce(' ~ recaudit.literal(stale) ~ ", findings.message, concat(required.model, ' " ~ unjudged ~ "'))"
    ) }} as reason
from required
left join {{ ref('recaudit__findings') }} as findings
    on required.model = findings.model and findings.finding = '{{ finding }}'
where required.model is not null and (findings.verdict is distinct from 'holds' or {{ (stale is not none) | lower }})
{%- endset %}

{#- dbt itself would say only how many failed. #}
{%- if is_judging %}
    {%- for failure in run_query(failures).rows %}
        {%- do log('recaudit_' ~ claim ~ ': ' ~ failure.reason, info=true) %}
    {%- endfor %}
{%- endif %}

{{ failures }}
{% endmacro %}


{% macro gates() %}
    {{ return(['must_beat_popularity', 'must_beat_incumbent']) }}
{% endmacro %}
