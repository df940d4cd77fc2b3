{% macro metrics() %}
    {{ return(['hit_rate', 'ndcg', 'mrr', 'recall', 'precision_at_k', 'map_at_k']) }}
{% endmacro %}


{# A query with one row per list length. #}
{% macro list_lengths() -%}
    select {{ recaudit.explode(recaudit.array(recaudit.setting('ks') | unique | list)) }} as k
{%- endmacro %}


{# The mean of a score over all cases, given only the cases with a hit. #}
{% macro mean_score(score, cases) -%}
    cast(coalesce(sum({{ score }}), 0) as double) / {{ cases }}
{%- endmacro %}


{% macro has_own_lists() %}
    {{ return(recaudit.setting('recommendations') is not none or recaudit.setting('recommendations_relation') is not none) }}
{% endmacro %}
