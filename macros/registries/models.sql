{# Every built-in model, simplest first. docs/development.md says how to add one.
     kind         `popularity`, which the others must beat, or `learned`
     made_by      `counts`: a weighted sum in macros/popularity; `sql`: the model int_recaudit__<name>;
                  `python`: the file of that name in recaudit/learning/models
     is_live      it counts the rows before each case, where the others learn from a fold's rows once
     reads_order  shuffling a history can change its lists
     is_random    two fits on nearly the same rows give unrelated noise #}
{% macro built_in_models() %}
    {{ return({
        'most_pop': {'kind': 'popularity', 'made_by': 'counts', 'label': 'all-time bestsellers'},
        'as_of_pop': {'kind': 'popularity', 'made_by': 'counts', 'label': 'bestsellers so far', 'is_live': true},
        'recent_pop': {'kind': 'popularity', 'made_by': 'counts', 'label': 'recent bestsellers', 'is_live': true},
        'decay_pop': {'kind': 'popularity', 'made_by': 'counts', 'label': 'bestsellers weighted by recency', 'is_live': true},
        'personal_pop': {'kind': 'popularity', 'made_by': 'sql', 'label': 'buy it again', 'is_live': true, 'needs_repeats': true},
        'tuned_pop': {'kind': 'popularity', 'made_by': 'counts', 'label': 'bestsellers of the best window', 'is_live': true},
        'age_pop': {'kind': 'learned', 'made_by': 'sql', 'label': 'bestsellers for their age'},
        'sequential_rules': {'kind': 'learned', 'made_by': 'sql', 'label': 'what usually comes next', 'reads_order': true},
        'time_pop': {'kind': 'learned', 'made_by': 'python', 'label': 'popular among those who came first'},
        'item_knn': {'kind': 'learned', 'made_by': 'python', 'label': 'similar items'},
        'trending_knn': {'kind': 'learned', 'made_by': 'python', 'label': 'similar items that are trending', 'reads_order': true},
        'movielens_v4': {'kind': 'learned', 'made_by': 'python', 'label': 'similar items with a tenth of popularity'},
        'rp3beta': {'kind': 'learned', 'made_by': 'python', 'label': 'a walk through shared users'},
        'pure_svd': {'kind': 'learned', 'made_by': 'python', 'label': 'matrix factorisation'},
        'ials': {'kind': 'learned', 'made_by': 'python', 'label': 'weighted matrix factorisation', 'is_random': true},
        'ease': {'kind': 'learned', 'made_by': 'python', 'label': 'item-to-item regression'},
        'multi_vae': {'kind': 'learned', 'made_by': 'python', 'label': 'an autoencoder', 'is_random': true},
        'sasrec': {'kind': 'learned', 'made_by': 'python', 'label': 'a sequence model', 'is_random': true, 'reads_order': true},
    }) }}
{% endmacro %}


{# The names of the built-in models whose `trait` has this value. #}
{% macro models_with(trait, value=true) %}
    {{ return(recaudit.built_in_models().items() | selectattr('1.' ~ trait, 'eq', value) | map('first') | list) }}
{% endmacro %}


{# The learned models that this build asks for, of those whose `trait` has this value. #}
{% macro learned_with(trait, value=true) %}
    {{ return(recaudit.models_with(trait, value) | select('in', recaudit.setting('learned_models')) | list) }}
{% endmacro %}


{# Names as SQL, for an `in`. #}
{% macro name_list(names) -%}
    ('{{ names | join("', '") }}')
{%- endmacro %}


{% macro model_key(model) %}
    {{ return((recaudit.built_in_models() | list).index(model) + 1) }}
{% endmacro %}


{% macro asks_for(model) %}
    {{ return(model in recaudit.asked_models()) }}
{% endmacro %}


{# The built-in models that this build scores. #}
{% macro asked_models() %}
    {% set unfit = [] if recaudit.setting('repeats') == 'keep' else recaudit.models_with('needs_repeats') %}
    {{ return((recaudit.setting('baselines') + recaudit.setting('learned_models')) | reject('in', unfit) | list) }}
{% endmacro %}
