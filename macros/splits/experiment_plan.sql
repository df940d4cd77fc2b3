{# The runs of one cohort, the unchanged one first. #}
{% macro experiment_plan() %}
    {% set asked = recaudit.setting('experiments') %}
    {% set reads_order = 'sasrec' in recaudit.setting('learned_models') %}
    {% set needs_tie_reference = 'reorder_ties' in asked and recaudit.setting('split') != 'leave_last_out' %}
    {% set experiments = [
        {'name': 'none', 'runs': true},
        {'name': 'remove_first', 'reference': 'none'},
        {'name': 'remove_last', 'reference': 'none'},
        {'name': 'remove_random', 'reference': 'none', 'random': true},
        {'name': 'shuffle', 'reference': 'none', 'random': true, 'order_only': true},
        {'name': 'first_stage', 'splits_anew': true},
        {
            'name': 'first_stage_shuffle', 'runs': 'first_stage' in asked, 'reference': 'first_stage',
            'random': true, 'order_only': true, 'splits_anew': true,
        },
        {'name': 'configured_ties', 'runs': needs_tie_reference, 'splits_anew': true},
        {
            'name': 'reorder_ties', 'reference': 'configured_ties' if needs_tie_reference else 'none',
            'random': true, 'splits_anew': true,
        },
    ] %}

    {% set plan = [] %}
    {% for experiment in experiments
        if experiment.get('runs', experiment.name in asked) and (reads_order or not experiment.order_only) %}
        {% for repetition in range(1, 1 + (recaudit.setting('experiment_seeds') if experiment.random else 1)) %}
            {% do plan.append(dict(
                experiment, repetition=repetition, seed=recaudit.setting('seed') + (repetition if experiment.random else 0)
            )) %}
        {% endfor %}
    {% endfor %}
    {{ return(plan) }}
{% endmacro %}


{% macro removes_rows() %}
    {{ return(recaudit.setting('experiments') | select('in', ['remove_first', 'remove_last', 'remove_random']) | list != []) }}
{% endmacro %}
