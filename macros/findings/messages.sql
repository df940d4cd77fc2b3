{# The end of a sentence, by the verdict that stands beside it in the select list. #}
{% macro conclusion(holds, does_not_hold, inconclusive='but more data is needed to tell') -%}
    case verdict
        when 'holds' then {{ recaudit.literal(', ' ~ holds ~ '.') }}
        when 'does_not_hold' then {{ recaudit.literal(', ' ~ does_not_hold ~ '.') }}
        else {{ recaudit.literal(', ' ~ inconclusive ~ '.') }}
    end
{%- endmacro %}


{% macro primary_label() -%}
    {{ {
        'hit_rate': 'hit rate', 'ndcg': 'NDCG', 'mrr': 'MRR', 'recall': 'recall',
        'precision_at_k': 'precision', 'map_at_k': 'MAP',
    }[recaudit.setting('primary_metric')] }}@{{ recaudit.max_k() }}
{%- endmacro %}


{# Stacks one-row CTEs, each named after its finding and holding a value, a verdict and a message. #}
{% macro stack_findings(first_order, findings) -%}
    {% for finding in findings -%}
        select
            {{ first_order + loop.index0 }} as finding_order,
            '{{ finding }}' as finding,
            cast(null as string) as model,
            verdict,
            round(cast(value as double), 10) as value,
            message
        from {{ finding }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
{%- endmacro %}
