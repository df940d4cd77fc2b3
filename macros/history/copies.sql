{# The history and the published copy each get what only the other has. #}

{# What publish_recaudit__history reads. #}
{% macro earlier_copy() %}
    {% do ref('publish_recaudit__destination') %}
    {% do ref('int_recaudit__this_build') %}
    {{ return({'path': recaudit.published_path() if execute else none}) }}
{% endmacro %}


{% macro has_builds(rows) %}
    {{ return(recaudit.is_building() and recaudit.first_row('select count(*) from ' ~ rows)[0] > 0) }}
{% endmacro %}


{# Post-hook on that model. #}
{% macro restore_history(earlier) %}
    {% do recaudit.stop_on_problem(earlier) %}
    {% if recaudit.has_builds(earlier) %}
        {% do recaudit.require_known_history(earlier) %}
        {% if recaudit.selects_own_models() %}
            {% do recaudit.add_to_history('(select * exclude (problem) from ' ~ earlier ~ ')') %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# An operation, for Spark: the command found these builds only in the copy. #}
{% macro load_history(folder) %}
    {% do recaudit.add_to_history(recaudit.spark_reader('recaudit_history_file', 'parquet', {'path': folder ~ '/history'})) %}
{% endmacro %}


{# A build is in the new copy before it is in the history, so one that can't publish is in neither. #}
{% macro draft_history(sources) %}
    {% for rows in sources if recaudit.has_builds(rows) %}
        {% set missing = recaudit.builds_missing_from('recaudit_draft.builds', rows) %}
        insert into recaudit_draft.score_history {{ recaudit.scores_in(missing) }};
        insert into recaudit_draft.builds {{ recaudit.builds_in(missing) }};
    {% endfor %}
{% endmacro %}
