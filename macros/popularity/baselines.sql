{# The fast form of each live baseline in definitions.sql: the sum, over its edges, of a step times the item's count
   before so many windows ago. The window is the period, but for `tuned_pop`. #}
{% macro popularity_steps() %}
    {% set weights = [0] + recaudit.decay_weights() %}
    {% set decay = {} %}
    {% for weight in weights[1:] + [0] %}
        {% do decay.update({loop.index0: weight - weights[loop.index0]}) %}
    {% endfor %}
    {{ return({
        'as_of_pop': {0: 1},
        'recent_pop': {0: 1, recaudit.setting('recent_periods'): -1},
        'decay_pop': decay,
        'tuned_pop': {0: 1, 1: -1},
    }) }}
{% endmacro %}


{# The live baselines whose lists are made. `personal_pop` leans on `decay_pop`, whether or not that is listed itself. #}
{% macro stepped_baselines() %}
    {% set asked = recaudit.asked_models() %}
    {{ return(recaudit.popularity_steps() | select('in', asked + (['decay_pop'] if 'personal_pop' in asked else [])) | list) }}
{% endmacro %}


{# The windows that are tried for `tuned_pop` go as models of their own, with keys in steps of this from its own. #}
{% macro window_key_step() -%}
    1000
{%- endmacro %}


{% macro is_baseline(model_key, model) -%}
    {{ model_key }} % {{ recaudit.window_key_step() }} = {{ recaudit.model_key(model) }}
{%- endmacro %}


{# A score and the id tie-break as one number. Rounding can make two standings equal but never swaps them,
   so it is safe for ruling items out, and is not used for the final order. #}
{% macro standing(score, item_key) -%}
    (cast({{ score }} as double) + 1e0 / ({{ item_key }} + 1))
{%- endmacro %}


{# Ranks 1, 2 to 3, 4 to 7, ... are tiers 0, 1, 2, ... #}
{% macro tier_of(rank) -%}
    cast(floor(log2({{ rank }} + 0.5)) as int)
{%- endmacro %}
