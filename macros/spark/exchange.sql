{# Operations that the commands run. Tables travel as Parquet in `folder`, which the executors write and read themselves. #}

{% macro export_results(folder) %}
    {% for table in recaudit.published_tables() if recaudit.setting('publish_to') != 'none' %}
        {% do recaudit.write_parquet('select * from ' ~ table.relation_name, folder ~ '/' ~ table.alias) %}
    {% endfor %}
{% endmacro %}


{% macro require_learned_models() %}
    {% do recaudit.check_settings() %}
    {% if not recaudit.fitted_outside() %}
        {{ recaudit.fail("There is nothing to fit. Name the models, as in recaudit_learned_models: [item_knn].") }}
    {% endif %}
{% endmacro %}


{% macro export_fit_inputs(folder) %}
    {% for name, rows in dict(recaudit.fit_inputs(), fingerprint=recaudit.fit_fingerprint()).items() %}
        {% do recaudit.write_parquet(rows, folder ~ '/' ~ name) %}
    {% endfor %}
{% endmacro %}


{# The fingerprint goes first and comes last, so that half a load counts as none. #}
{% macro load_fits(folder) %}
    {% do run_query('drop table if exists ' ~ recaudit.loaded_table('fingerprint')) %}
    {% for name in ['fits', 'learned_lists', 'driven_lists', 'fingerprint'] %}
        {% set table = recaudit.loaded_table(name) %}
        {% set files = recaudit.spark_reader('recaudit_loaded_files', 'parquet', {'path': folder ~ '/' ~ name}) %}
        {% do run_query('drop table if exists ' ~ table) %}
        {% do run_query('create table ' ~ table ~ ' as select * from ' ~ files) %}
    {% endfor %}
{% endmacro %}


{% macro write_parquet(rows, folder) %}
    {% do run_query('insert overwrite directory ' ~ recaudit.literal(folder) ~ ' using parquet ' ~ rows) %}
{% endmacro %}
