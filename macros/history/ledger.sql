{# The history is one table that only ever grows. It is no model, so that no flag or config of dbt's can rebuild it. #}
{% macro history() %}
    {{ return(recaudit.build_state().replace_path(identifier='recaudit_history')) }}
{% endmacro %}


{# Rises when a column goes or changes meaning, with a migration. #}
{% macro history_format() -%}
    1
{%- endmacro %}


{% macro open_history(this_build) %}
    {% if recaudit.is_running() %}
        {% do run_query('create table if not exists ' ~ recaudit.history() ~ ' as select * from ' ~ this_build ~ ' where false') %}
        {% do recaudit.require_known_history(recaudit.history()) if recaudit.is_building() %}
    {% endif %}
{% endmacro %}


{% macro require_known_history(rows) %}
    {% set newest = recaudit.first_row('select coalesce(max(history_format), 0) from ' ~ rows)[0] %}
    {% if newest > recaudit.history_format() | int %}
        {{ recaudit.fail('The history of builds is in format ' ~ newest ~ ', and this recaudit writes format '
            ~ recaudit.history_format() ~ '. Update recaudit. The history is as it was.') }}
    {% endif %}
{% endmacro %}


{# One statement and, on Spark, one file: a build is there whole or not at all. #}
{% macro add_to_history(rows) %}
    {% do run_query('insert into ' ~ recaudit.history() ~ ' by name select /*+ repartition(1) */ * from '
        ~ recaudit.builds_missing_from(recaudit.history(), rows)) %}
{% endmacro %}


{% macro builds_missing_from(known, rows) -%}
    (select added.* from {{ rows }} as added anti join {{ known }} as known on added.build_id = known.build_id) as missing
{%- endmacro %}


{# The two result tables, as queries on rows of the history. #}
{% macro builds_in(rows) -%}
    select distinct build_id, name, built_at, version, vars, log_rows, last_time, verdict, history_format
    from {{ rows }}
    order by built_at
{%- endmacro %}

{% macro scores_in(rows) -%}
    select build_id, starts_at, ends_at, is_finished, model, k, test_users, {{ recaudit.metrics() | join(', ') }}
    from {{ rows }}
    order by built_at, starts_at, k, model
{%- endmacro %}
