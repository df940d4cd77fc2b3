{% macro settings_presets() %}
    {% set known = recaudit.known_settings() %}
    {% set every_model = known.learned_models.of %}
    {% set every_experiment = known.experiments.of %}
    {{ return({
        'demo': {
            'learned_models': ['item_knn', 'trending_knn', 'pure_svd', 'ease', 'multi_vae', 'sasrec'],
            'experiments': every_experiment,
            'experiment_seeds': 1,
            'tuning_trials': 3,
            'model_params': {
                'multi_vae': {'hidden': 100, 'latent': 32, 'learning_rate': [0.002, 0.01], 'epochs': 30, 'patience': 5},
                'sasrec': {'width': 32, 'history': 50, 'learning_rate': 0.005, 'epochs': 12, 'patience': 3},
            },
            'popular_top': 20,
        },
        'full': {'learned_models': every_model, 'experiments': every_experiment},
        'retail': {'repeats': 'keep'},
        'popularity_paper': {
            'split': 'leave_last_out',
            'test_from': '2010-03-31',
            'activity_from': '2010-03-31',
            'learned_models': [],
        },
        'movielens1518': {
            'split': 'leave_last_out',
            'users_from': '2015-01-01',
            'users_until': '2019-01-01',
            'min_user_interactions': 35,
            'cohorts': true,
            'learned_models': ['item_knn', 'pure_svd', 'multi_vae', 'sasrec'],
            'model_params': {
                'item_knn': {'neighbours': [1, 100], 'shrink': 100, 'window': 'all'},
                'pure_svd': {'factors': [1, 100], 'window': 'all'},
                'sasrec': {'loss': 'bce', 'width': 50, 'patience': 20},
            },
            'refit_with_validation': false,
            'experiments': ['remove_first', 'remove_last', 'remove_random', 'shuffle', 'first_stage'],
            'mask_removed': false,
        },
    }) }}
{% endmacro %}
