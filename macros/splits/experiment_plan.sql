{# The runs of one cohort, the unchanged one first. Beside a backtest, experiments change `usual_split`.
   Unless its `models` says otherwise, a run has `most_pop` and the learned models. #}
{% macro experiment_plan() %}
    {% set asked, split = recaudit.setting('experiments'), recaudit.setting('split') %}
    {% set base = 'usual_split' if split == 'backtest' else 'none' %}
    {% set base_split = 'last_instant' if split == 'backtest' else split %}
    {% set reads_order = recaudit.learned_with('reads_order') %}
    {% set needs_tie_reference = 'reorder_ties' in asked and split != 'leave_last_out' %}
    {% set experiments = [
        {'name': 'none', 'runs': true, 'split': split, 'models': 'all'},
        {
            'name': 'usual_split', 'runs': split == 'backtest',
            'models': 'all' if 'usual_split' in asked else 'fitted' if asked else 'most_pop',
        },
        {'name': 'remove_first', 'reference': base},
        {'name': 'remove_last', 'reference': base},
        {'name': 'remove_random', 'reference': base, 'random': true},
        {'name': 'shuffle', 'reference': base, 'random': true, 'models': 'ordered'},
        {'name': 'first_stage', 'split': 'leave_last_out'},
        {
            'name': 'first_stage_shuffle', 'runs': 'first_stage' in asked, 'reference': 'first_stage',
            'random': true, 'models': 'ordered', 'split': 'leave_last_out',
        },
        {'name': 'configured_ties', 'runs': needs_tie_reference, 'split': 'leave_last_out'},
        {
            'name': 'reorder_ties', 'reference': 'configured_ties' if needs_tie_reference else 'none',
            'random': true, 'split': 'leave_last_out',
        },
    ] %}

    {% set plan = [] %}
    {% for experiment in experiments
        if experiment.get('runs', experiment.name in asked) and (reads_order or experiment.models != 'ordered') %}
        {% for repetition in range(1, 1 + (recaudit.setting('experiment_seeds') if experiment.random else 1)) %}
            {% do plan.append(dict(
                dict({'split': base_split, 'models': 'fitted'}, **experiment),
                repetition=repetition,
                seed=recaudit.setting('seed') + (repetition if experiment.random else 0),
            )) %}
        {% endfor %}
    {% endfor %}
    {{ return(plan) }}
{% endmacro %}


{% macro removes_rows() %}
    {{ return(recaudit.setting('experiments') | select('in', ['remove_first', 'remove_last', 'remove_random']) | list != []) }}
{% endmacro %}


{% macro is_backtest() %}
    {{ return(recaudit.setting('split') == 'backtest') }}
{% endmacro %}


{# The condition for the main run: the whole log, unchanged, under the configured split. #}
{% macro is_main(run_key) -%}
    {{ run_key }} = {{ recaudit.main_run_key() }}
{%- endmacro %}


{% macro main_run_key() -%}
    1
{%- endmacro %}
