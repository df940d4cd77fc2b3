{# What a published copy holds. docs/bi.md describes the format. #}
{% macro published_format() %}
    {% set name = 'recaudit published copy' %}
    {{ return({'table': 'recaudit_format', 'name': name, 'version': 2, 'signature': '(?s).{8}DUCK.*' ~ name}) }}
{% endmacro %}


{# Every model of models/marts. They are named, since dbt needs what the copy waits for before it has a graph. #}
{% macro result_tables() %}
    {{ return('
        activity_accuracy activity_groups activity_heatmap answer builds burstiness candidate_pools daily_timeline
        dataset_summary experiment_results findings fold_scores folds future_item_leakage genre_consistency
        incumbent_verdicts input_funnel item_popularity leaderboard list_checks list_overlap model_comparisons model_runs
        paper_comparison popularity_windows receptive_fields recommendations repeat_accuracy run_settings score_history slice_scores
        split_summary splits test_cases trending_items tuning_trials verdicts
        item_titles model_names
    '.split()) }}
{% endmacro %}


{# The result models, each with its alias, relation_name, description and columns. #}
{% macro published_tables() %}
    {% set tables = [] %}
    {% for name in recaudit.result_tables() %}
        {% do tables.append(graph.nodes['model.recaudit.recaudit__' ~ name]) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}
