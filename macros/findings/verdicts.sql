{# Fewer users than this settle nothing. #}
{% macro least_sample() -%}
    30
{%- endmacro %}


{# Nor do fewer users with a hit than this, however many were tested. #}
{% macro least_hits() -%}
    10
{%- endmacro %}


{# For a share that is counted over the whole log, and so has no sampling error. #}
{% macro share_verdict(share, threshold, enough) -%}
    case
        when not coalesce({{ enough }}, false) then 'inconclusive'
        when {{ share }} >= {{ threshold }} then 'holds'
        else 'does_not_hold'
    end
{%- endmacro %}


{# An effect holds if it reaches the threshold and its 95% interval leaves out zero.
   It fails only if the whole interval is below the threshold: a wide interval says nothing. #}
{% macro effect_verdict(effect, standard_error, threshold, enough) -%}
    case
        when not coalesce({{ enough }}, false) then 'inconclusive'
        when {{ effect }} >= {{ threshold }} and {{ effect }} > {{ recaudit.z_95() }} * {{ standard_error }} then 'holds'
        when {{ effect }} + {{ recaudit.z_95() }} * {{ standard_error }} < {{ threshold }} then 'does_not_hold'
        else 'inconclusive'
    end
{%- endmacro %}


{# The one row of a CTE, or a row of nulls if it has none: a claim gets a verdict even with nothing to measure. #}
{% macro row_or_nulls(cte) -%}
    select {{ cte }}.* from (select 1 as anchor) as always left join {{ cte }} on true
{%- endmacro %}


{# A query: the figures behind one finding that sets a model against another. #}
{% macro judgements(finding) -%}
    select
        model, kind, baseline, verdict, reason, score, baseline_score, gain, difference, difference_low, difference_high,
        p_value, p_adjusted, test_users, differing_users, folds_ahead, finished_folds, users_needed
    from {{ ref('int_recaudit__judgements') }}
    where finding = '{{ finding }}'
    order by score desc, model asc
{%- endmacro %}
