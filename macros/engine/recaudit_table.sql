{# DuckDB replaces a table in one atomic statement. dbt's own way round by two renames takes longer than the SQL
   of most of these models. #}
{% materialization recaudit_table, adapter='duckdb' %}
    {% set relation, existing = this.incorporate(type='table'), load_cached_relation(this) %}
    {% if pre_hooks %}
        {{ run_hooks(pre_hooks, inside_transaction=false) }}
        {{ run_hooks(pre_hooks) }}
    {% endif %}
    {% if existing and not existing.is_table %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% call statement('main') %}
        {{ config.get('sql_header') or '' }}
        create or replace table {{ relation }} as (
            {{ sql }}
        )
    {% endcall %}
    {{ run_hooks(post_hooks) if post_hooks }}
    {% do apply_grants(relation, config.get('grants'), should_revoke=false) if config.get('grants') %}
    {% do persist_docs(relation, model) if model.config.persist_docs %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) if post_hooks }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
