{# The baselines that need shared counts. Each is one formula: the sum, over its edges,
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
        'most_pop': {'steps': {0: 1}, 'unit': 1},
        'as_of_pop': {'steps': {0: 1}, 'unit': 1},
        'recent_pop': {'steps': {0: 1, recaudit.setting('recent_periods'): -1}, 'unit': 1},
        'decay_pop': {'steps': decay, 'unit': 10 ** 9},
    }) }}
{% endmacro %}


{% macro baseline_key(model) %}
    {{ return(recaudit.known_settings().baselines.of.index(model) + 1) }}
{% endmacro %}


{% macro cumulative_keys() -%}
    {{ recaudit.baseline_key('most_pop') }}, {{ recaudit.baseline_key('as_of_pop') }}
{%- endmacro %}


{# The shared baselines whose lists are made. `personal_pop` leans on `decay_pop`, whether or not that is listed itself. #}
{% macro shared_baselines() %}
    {% set asked = recaudit.setting('baselines') + (['decay_pop'] if recaudit.runs_personal_pop() else []) %}
    {{ return(recaudit.popularity_formulas() | select('in', asked) | list) }}
{% endmacro %}


{% macro time_aware_baselines() %}
    {{ return(recaudit.shared_baselines() | reject('eq', 'most_pop') | list) }}
{% endmacro %}


{% macro runs_personal_pop() %}
    {{ return('personal_pop' in recaudit.setting('baselines') and recaudit.setting('repeats') == 'keep') }}
{% endmacro %}


{# A score and the id tie-break as one number. Rounding can make two standings equal but never swaps them,
   so it is safe for ruling items out, and is not used for the final order. #}
{% macro standing(score, item_key) -%}
    (cast({{ score }} as double) + 1e0 / ({{ item_key }} + 1))
{%- endmacro %}


{# Ranks 1, 2 to 3, 4 to 7, ... are tiers 0, 1, 2, ... #}
{% macro tier_of(rank) -%}
    cast(floor(log2({{ rank }} + 0.5)) as int)
{%- endmacro %}
