{# Where the copy goes, or none. A host project gets one only if it asks. #}
{% macro published_path() %}
    {% set given = recaudit.setting('publish_to') %}
    {% if given %}
        {{ return(none if given == 'none' else given) }}
    {% elif recaudit.is_standalone() and target.path and not modules.re.match('(\\w\\w+)?:', target.path) %}
        {{ return(modules.re.sub('\\.[^./\\\\]*$', '', target.path) ~ '_published.duckdb') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# What publish_recaudit__destination checks. #}
{% macro destination() %}
    {% set path = recaudit.published_path() if execute else none %}
    {% if path and run_query('from duckdb_tables() where database_name = current_database() and table_name = '
        ~ recaudit.literal(recaudit.published_format().table)).rows %}
        {{ recaudit.fail("The build's own database, " ~ target.path ~ ', is a published copy. Build in another file.') }}
    {% endif %}
    {{ return({
        'path': path,
        'signature': recaudit.published_format().signature,
        'demo_refusal': recaudit.demo_refusal(path) if path else none,
    }) }}
{% endmacro %}


{# Post-hook on that check. Until it passes no table has changed, so the last build's results still stand. #}
{% macro accept_destination(checked) %}
    {% do recaudit.stop_on_problem(checked) %}
    {% if recaudit.selects_own_models() %}
        {% do recaudit.record_started_build() %}
    {% endif %}
{% endmacro %}


{# In a model that reads no other: makes it wait for the check of the destination. #}
{% macro after_destination() %}
    {{ return(adapter.dispatch('after_destination', 'recaudit')()) }}
{% endmacro %}

{% macro duckdb__after_destination() %}
    {% do ref('publish_recaudit__destination') %}
{% endmacro %}

{# Only DuckDB can write the copy. After a build on Spark, the command has it do so. #}
{% macro default__after_destination() %}
{% endmacro %}


{% macro copy_location(path) %}
    {{ return('SQL clients and BI tools can keep this copy open: ' ~ path) }}
{% endmacro %}
