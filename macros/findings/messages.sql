{# The end of a sentence, by the verdict that stands beside it in the select list. #}
{% macro conclusion(holds, does_not_hold, inconclusive='but more data is needed to tell') -%}
    case verdict
        when 'holds' then {{ recaudit.literal(', ' ~ holds ~ '.') }}
        when 'does_not_hold' then {{ recaudit.literal(', ' ~ does_not_hold ~ '.') }}
        else {{ recaudit.literal(', ' ~ inconclusive ~ '.') }}
    end
{%- endmacro %}


{# Stacks one-row CTEs, each named after its finding and holding a value, a verdict and a message. #}
{% macro stack_findings(first_order, ctes) -%}
    {{ recaudit.stack_model_findings(first_order, ctes, named_after_cte=true) }}
{%- endmacro %}


{# Stacks CTEs of any number of rows, which also hold a finding and a model. #}
{% macro stack_model_findings(first_order, ctes, named_after_cte=false) -%}
    {% for cte in ctes -%}
        select
            {{ first_order + loop.index0 }} as finding_order,
            {{ "'" ~ cte ~ "' as finding, cast(null as string) as model" if named_after_cte else 'finding, model' }},
            verdict,
            round(cast(value as double), 10) as value,
            message
        from {{ cte }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
{%- endmacro %}


{% macro predicts_new_items() %}
    {{ return(recaudit.setting('exclude_seen') or recaudit.setting('repeats') == 'first') }}
{% endmacro %}


{% macro predicted() -%}
    {{ 'items new to the user' if recaudit.predicts_new_items() else 'any item, repeats included' }}
{%- endmacro %}
