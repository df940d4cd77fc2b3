{# Every accuracy metric, as the score of a case that has a hit in its first k items:
     hits, targets  how many it has of each
     first_rank     the rank of the first hit
     gain           the sum over the hits of 1 / log2(rank + 1); ideal_gain is that of a perfect list
     precisions     the sum over the hits of the hits so far over the rank #}
{% macro metrics() %}
    {{ return({
        'hit_rate': {'label': 'hit rate', 'score': '1'},
        'ndcg': {'label': 'NDCG', 'score': 'least(1, gain / ideal_gain)'},
        'mrr': {'label': 'MRR', 'score': '1 / first_rank'},
        'recall': {'label': 'recall', 'score': 'hits / targets'},
        'precision_at_k': {'label': 'precision', 'score': 'hits / k'},
        'map_at_k': {'label': 'MAP', 'score': 'precisions / least(k, targets)'},
    }) }}
{% endmacro %}


{% macro primary_label() -%}
    {{ recaudit.metrics()[recaudit.setting('primary_metric')].label }}@{{ recaudit.max_k() }}
{%- endmacro %}
