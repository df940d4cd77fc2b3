{# What no model can know: `complete` when every table comes from one build, and `finished` when its gate passed too. #}
{% macro build_state() %}
    {% set beside = graph.nodes['model.recaudit.int_recaudit__settings'] if execute else target %}
    {{ return(api.Relation.create(database=beside.database or none, schema=beside.schema, identifier='recaudit_build_state')) }}
{% endmacro %}


{% macro record_started_build() %}
    {% set state = recaudit.build_state() %}
    {% do run_query('create schema if not exists ' ~ state.without_identifier()) %}
    {% do run_query('drop table if exists ' ~ state) %}
    {% do run_query('create table ' ~ state ~ ' as select false as finished, false as complete') %}
{% endmacro %}


{% macro record_complete_build(finished) %}
    {% if recaudit.is_building() %}
        {% do run_query('insert into ' ~ recaudit.build_state() ~ ' values (' ~ finished | lower ~ ', true)') %}
    {% endif %}
{% endmacro %}


{% macro is_finished(run_settings) %}
    {{ return(run_query('select 1 from ' ~ run_settings ~ " where var = 'build_finished' and value = 'true'").rows | length > 0) }}
{% endmacro %}


{# The models that make tables, and so not those that publish them or stand in for them. #}
{% macro own_models() %}
    {{ return(graph.nodes.values() | selectattr('package_name', 'eq', 'recaudit') | selectattr('resource_type', 'eq', 'model')
        | rejectattr('fqn.1', 'in', ['publishing', 'other_adapters']) | map(attribute='unique_id') | list) }}
{% endmacro %}


{% macro selects_own_models() %}
    {{ return(execute and selected_resources | select('in', recaudit.own_models()) | list | length > 0) }}
{% endmacro %}


{# Whether a model and all of ours that it comes from are among `built`. If not, it may hold an earlier build's results. #}
{% macro is_fresh(name, built) %}
    {% set own, lineage = recaudit.own_models(), ['model.recaudit.' ~ name] %}
    {% for id in lineage %}
        {% do lineage.extend(graph.nodes[id].depends_on.nodes | select('in', own) | reject('in', lineage) | list) %}
    {% endfor %}
    {{ return(not lineage | reject('in', built) | list) }}
{% endmacro %}


{# Compiling and documenting a project must not need its data. #}
{% macro is_running() %}
    {{ return(execute and flags.WHICH in ('build', 'run', 'retry')) }}
{% endmacro %}


{# Under --empty the tables are made, but no input is read and there is nothing to check. #}
{% macro is_building() %}
    {{ return(recaudit.is_running() and not invocation_args_dict.get('empty')) }}
{% endmacro %}
