{# Spark runs no dbt Python models, so `recaudit fit` runs their code outside the build, and loads what they return.
   A fingerprint of all that a fit depends on keeps lists from being scored on a split that they weren't made for. #}

{% macro fits_in_build() %}
    {{ return(adapter.dispatch('fits_in_build', 'recaudit')()) }}
{% endmacro %}

{% macro default__fits_in_build() %}
    {{ return(true) }}
{% endmacro %}

{% macro spark__fits_in_build() %}
    {{ return(false) }}
{% endmacro %}


{# Where fitting is a step of its own, neither the default nor the demo asks for it. #}
{% macro learned_models_asked_by(preset) %}
    {{ return([] if preset == 'demo' else recaudit.settings_presets().get(preset, {}).get('learned_models', [])) }}
{% endmacro %}


{% materialization recaudit_fitted, adapter='spark', supported_languages=['python'] %}
    {% set relation = this.incorporate(type='table') %}
    {% if (recaudit.setting('models') if model.name == 'int_recaudit__driven_lists' else recaudit.learned_with('made_by', 'python')) %}
        {% if model.name != 'int_recaudit__learned_lists' %}
            {% do recaudit.require_current_fits() %}
        {% endif %}
        {% set rows = 'select * from ' ~ recaudit.loaded_table(model.name) %}
    {% else %}
        {% set rows = "select inline(cast(array() as array<struct<" ~ recaudit.fitted_columns()[model.name] ~ '>>))' %}
    {% endif %}
    {% do adapter.drop_relation(relation) %}
    {% call statement('main') %}
        {{ create_table_as(false, relation, rows) }}
    {% endcall %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{% macro fitted_columns() %}
    {% set outcome = 'parameters string, validation_ndcg double, epochs int, seconds double, device string, reused boolean' %}
    {{ return({
        'int_recaudit__fits': 'run_key int, fold_key int, model string, ' ~ outcome ~ ', used_validation boolean, '
            ~ 'training_rows bigint, fit_key string, trials array<struct<trial int, ' ~ outcome ~ '>>, problem string',
        'int_recaudit__learned_lists': 'run_key int, model string, case_key bigint, rank int, item_key int',
        'int_recaudit__driven_lists': 'model string, case_id string, item_id string, list_order double, problem string',
    }) }}
{% endmacro %}


{% macro loaded_table(name) %}
    {{ return(recaudit.build_state().replace_path(identifier='recaudit_loaded_' ~ name.split('__')[-1])) }}
{% endmacro %}


{# What the Python models read, as a query for each. #}
{% macro fit_inputs() %}
    {% set inputs = {} %}
    {% set is_fitted = 'run_key in (select run_key from ' ~ graph.nodes['model.recaudit.int_recaudit__fit_plan'].relation_name ~ ')' %}
    {% for name, columns, condition in [
        ('settings', 'name, value', "name not rlike '^(name$|recommendation|split_id|must_beat|served|lists_new|incumbent|publish_to)'"),
        ('fit_plan', '*', 'true'),
        ('fit_rows', '*', is_fitted),
        ('fit_cases', '*', is_fitted),
    ] %}
        {% set relation = graph.nodes['model.recaudit.int_recaudit__' ~ name].relation_name %}
        {% do inputs.update({name: 'select ' ~ columns ~ ' from ' ~ relation ~ ' where ' ~ condition}) %}
    {% endfor %}
    {% for name in ['splits', 'test_cases', 'folds'] if recaudit.setting('models') %}
        {% do inputs.update({name: 'select * from ' ~ graph.nodes['model.recaudit.recaudit__' ~ name].relation_name}) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{% macro fit_fingerprint() -%}
    select cast(sum(cast(row_hash as decimal(38, 0))) as string) as fingerprint
    from (
        {%- for name, rows in recaudit.fit_inputs().items() %}
        select xxhash64('{{ name }}', *) as row_hash from ({{ rows }}) {{ 'union all' if not loop.last }}
        {%- endfor %}
    )
{%- endmacro %}


{# Before any work, since the fingerprint can be compared only once the log is split. #}
{% macro require_loaded_fits() %}
    {% if not recaudit.fits_in_build() and recaudit.fitted_outside()
        and 'model.recaudit.int_recaudit__fits' in selected_resources %}
        {% set loaded = recaudit.loaded_table('fingerprint') %}
        {% if not adapter.get_relation(loaded.database, loaded.schema, loaded.identifier) %}
            {{ recaudit.ask_to_fit('Spark cannot fit learned models in the build.') }}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro require_current_fits() %}
    {% set loaded = recaudit.loaded_table('fingerprint') %}
    {% if not run_query('select * from ' ~ loaded ~ ' intersect ' ~ recaudit.fit_fingerprint()).rows %}
        {{ recaudit.ask_to_fit('The loaded fits are for another log or other vars.') }}
    {% endif %}
{% endmacro %}


{% macro fitted_outside() %}
    {{ return(recaudit.learned_with('made_by', 'python') + recaudit.setting('models') | list) }}
{% endmacro %}


{% macro ask_to_fit(cause) %}
    {{ recaudit.fail(cause ~ ' Run `make fit ENGINE=spark` or `recaudit fit` with the same input and vars, then build again: it fits '
        ~ recaudit.fitted_outside() | join(', ') ~ ' on this machine (docs/spark.md). '
        ~ 'Or set recaudit_learned_models: [].') }}
{% endmacro %}
