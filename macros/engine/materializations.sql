{# DuckDB replaces a table or a view in one atomic statement. dbt's own way round by two renames takes longer than the
   SQL of most of these models. #}
{% materialization recaudit_table, adapter='duckdb' %}
    {{ return(recaudit.replace_relation('table')) }}
{% endmaterialization %}


{% materialization recaudit_view, adapter='duckdb' %}
    {{ return(recaudit.replace_relation('view')) }}
{% endmaterialization %}


{# The materialization of a model that is a view. #}
{% macro view() %}
    {{ return('recaudit_view' if target.type == 'duckdb' else 'view') }}
{% endmacro %}


{% macro replace_relation(type) %}
    {% set relation, existing = this.incorporate(type=type), load_cached_relation(this) %}
    {% if pre_hooks %}
        {{ run_hooks(pre_hooks, inside_transaction=false) }}
        {{ run_hooks(pre_hooks) }}
    {% endif %}
    {% if existing and existing.type != type %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% call statement('main') %}
        {{ config.get('sql_header') or '' }}
        create or replace {{ type }} {{ relation }} as (
            {{ sql }}
        )
    {% endcall %}
    {{ run_hooks(post_hooks) if post_hooks }}
    {% do apply_grants(relation, config.get('grants'), should_revoke=false) if config.get('grants') %}
    {% do persist_docs(relation, model) if model.config.persist_docs %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) if post_hooks }}
    {{ return({'relations': [relation]}) }}
{% endmacro %}
