{# Every setting, with the choices that the registries give. #}
{% macro known_settings() %}
    {% set known, baselines = recaudit.setting_specs(), recaudit.models_with('kind', 'popularity') %}
    {% do known.primary_metric.update({'of': recaudit.metrics() | list}) %}
    {% do known.baselines.update({'of': baselines, 'default': baselines}) %}
    {% do known.learned_models.update({'of': recaudit.models_with('kind', 'learned')}) %}
    {{ return(known) }}
{% endmacro %}


{# Each setting's kind and default. `early` ones shape the graph, so they are read while parsing.
   A build asks for this a thousand times, so it calls no other macro. #}
{% macro setting_specs() %}
    {{ return({
        'preset': {'kind': 'choice', 'of': ['demo', 'full', 'retail', 'popularity_paper', 'movielens1518', 'none']},
        'input': {'kind': 'text', 'environment': 'RECAUDIT_INPUT'},
        'relation': {'kind': 'text', 'early': true},
        'name': {'kind': 'text'},
        'items': {'kind': 'text', 'environment': 'RECAUDIT_ITEMS'},
        'items_relation': {'kind': 'text', 'early': true},
        'columns': {'kind': 'columns', 'of': ['user', 'item', 'time', 'rating', 'sequence'], 'default': {}},
        'item_columns': {'kind': 'columns', 'of': ['item', 'title', 'genres'], 'default': {}},
        'genre_separator': {'kind': 'text'},
        'time_format': {'kind': 'text'},
        'read_options': {'kind': 'mapping', 'default': {}},
        'item_read_options': {'kind': 'mapping', 'default': {}},
        'where': {'kind': 'text'},
        'min_rating': {'kind': 'number'},
        'time_step': {'kind': 'duration'},
        'segments': {'kind': 'text', 'list': 'any', 'default': []},
        'value': {'kind': 'text'},
        'skip_bad_rows': {'kind': 'boolean', 'default': false},
        'repeats': {'kind': 'choice', 'of': ['first', 'keep'], 'default': 'first'},
        'tie_break': {'kind': 'choice', 'of': ['random', 'item_id', 'file_order'], 'default': 'random'},
        'seed': {'kind': 'whole', 'least': 0, 'default': 0},
        'users_from': {'kind': 'time'},
        'users_until': {'kind': 'time'},
        'min_user_interactions': {'kind': 'whole', 'default': 1},
        'min_item_interactions': {'kind': 'whole', 'default': 1},

        'split': {
            'kind': 'choice',
            'of': ['backtest', 'last_instant', 'leave_last_out', 'global_time', 'user_ratio', 'random'],
            'default': 'backtest',
        },
        'test_share': {'kind': 'share', 'default': 0.2},
        'test_from': {'kind': 'time'},
        'test_until': {'kind': 'time'},
        'folds': {'kind': 'whole', 'most': 1000, 'default': 5},
        'refit_every': {'kind': 'duration'},
        'cases_per_user': {'kind': 'whole', 'default': 10},
        'ks': {'kind': 'whole', 'most': 1000, 'list': 'filled', 'default': [5, 10]},
        'primary_metric': {'kind': 'choice', 'default': 'ndcg'},
        'exclude_seen': {'kind': 'boolean'},

        'baselines': {'kind': 'choice', 'list': 'filled'},
        'period': {'kind': 'period', 'default': '30 days'},
        'recent_periods': {'kind': 'whole', 'most': 1000, 'default': 1},
        'decay_weights': {
            'kind': 'weight',
            'list': 'filled',
            'default': [0.367879441, 0.135335283, 0.049787068, 0.018315639, 0.006737947, 0.002478752],
        },
        'tuned_window': {'kind': 'duration'},
        'candidate_depth': {'kind': 'whole', 'least': 0, 'default': 1},
        'lists_at_once': {'kind': 'whole', 'default': 3000000},

        'stage_size': {'kind': 'whole', 'default': 15},
        'stages': {'kind': 'whole', 'most': 60, 'default': 6},
        'top_genres': {'kind': 'whole', 'default': 3},
        'popular_top': {'kind': 'whole', 'default': 200},
        'activity_groups': {'kind': 'whole', 'default': 10},
        'activity_from': {'kind': 'time'},

        'learned_models': {'kind': 'choice', 'list': 'any', 'default': ['item_knn', 'trending_knn', 'pure_svd']},
        'tuning_trials': {'kind': 'whole', 'least': 0, 'default': 30},
        'model_params': {'kind': 'mapping', 'default': {}},
        'refit_with_validation': {'kind': 'boolean', 'default': true},
        'cohorts': {'kind': 'boolean', 'default': false},
        'experiments': {
            'kind': 'choice',
            'of': ['usual_split', 'remove_first', 'remove_last', 'remove_random', 'shuffle', 'first_stage', 'reorder_ties'],
            'list': 'any',
            'default': [],
        },
        'experiment_seeds': {'kind': 'whole', 'most': 100, 'default': 3},
        'mask_removed': {'kind': 'boolean', 'default': true},

        'models': {'kind': 'mapping', 'default': {}},
        'updates': {'kind': 'whole', 'default': 30},
        'recommendations': {'kind': 'text', 'early': true},
        'recommendations_relation': {'kind': 'text', 'early': true},
        'recommendation_columns': {'kind': 'columns', 'of': ['case', 'user', 'as_of', 'item', 'rank', 'score', 'model'], 'default': {}},
        'recommendation_read_options': {'kind': 'mapping', 'default': {}},
        'split_id': {'kind': 'text', 'early': true},
        'must_beat_popularity': {'kind': 'text', 'list': 'any', 'default': []},
        'served': {'kind': 'text', 'list': 'any', 'default': []},
        'lists_new_items': {'kind': 'text', 'list': 'any', 'default': []},
        'incumbent': {'kind': 'text'},
        'must_beat_incumbent': {'kind': 'text', 'list': 'any', 'default': []},
        'publish_to': {'kind': 'text'},
    }) }}
{% endmacro %}
