{# The baselines that need shared counts, in the order of their keys. Each is one formula: the sum, over its edges,
   of `step` times the item's count before `periods_back` periods ago. Whole-number weights keep ties exact. #}
{% macro popularity_formulas() %}
    {% set weights = [0] %}
    {% for weight in recaudit.setting('decay_weights') %}
        {% do weights.append((weight * 10 ** 9) | round | int) %}
    {% endfor %}
    {% set decay = {} %}
    {% for weight in weights[1:] + [0] %}
        {% do decay.update({loop.index0: weight - weights[loop.index0]}) %}
    {% endfor %}
    {{ return({
        'most_pop': {'key': 1, 'steps': {0: 1}, 'unit': 1},
        'as_of_pop': {'key': 2, 'steps': {0: 1}, 'unit': 1},
        'recent_pop': {'key': 3, 'steps': {0: 1, recaudit.setting('recent_periods'): -1}, 'unit': 1},
        'decay_pop': {'key': 4, 'steps': decay, 'unit': 10 ** 9},
    }) }}
{% endmacro %}


{% macro runs_personal_pop() %}
    {{ return('personal_pop' in recaudit.setting('baselines') and recaudit.setting('repeats') == 'keep') }}
{% endmacro %}


{# A score and the id tie-break as one number. Rounding can make two standings equal but never swaps them,
   so it is safe for ruling items out, and is not used for the final order. #}
{% macro standing(score, item_key) -%}
    (cast({{ score }} as double) + 1e0 / ({{ item_key }} + 1))
{%- endmacro %}
