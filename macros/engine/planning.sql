{# Marks a CTE that is cheaper to compute at each use than to hold in memory. Spark does that anyway. #}
{% macro inlined() -%}
    {{ return(adapter.dispatch('inlined', 'recaudit')()) }}
{%- endmacro %}

{% macro default__inlined() -%}
    not materialized
{%- endmacro %}

{% macro spark__inlined() -%}
{%- endmacro %}


{# Marks a CTE whose joins must not be reordered with those that read it. #}
{% macro kept_whole() -%}
    {{ return(adapter.dispatch('kept_whole', 'recaudit')()) }}
{%- endmacro %}

{% macro default__kept_whole() -%}
    materialized
{%- endmacro %}

{% macro spark__kept_whole() -%}
{%- endmacro %}


{# Called around a whole model, with the top-level CTEs that later ones read again and again, in their order. #}
{% macro storing(ctes) -%}
    {{ adapter.dispatch('storing', 'recaudit')(ctes, caller()) }}
{%- endmacro %}

{# DuckDB computes such a CTE once by itself. #}
{% macro default__storing(ctes, sql) -%}
    {{ sql }}
{%- endmacro %}

{# Spark would plan and compute it anew at each use, so it becomes a table beside the model. #}
{% macro spark__storing(ctes, sql) %}
    {% set query = namespace(sql=sql) %}
    {% for cte in ctes if recaudit.is_building() %}
        {% set body = modules.re.search('(?ms)^(?:with )?' ~ cte ~ ' as +\\($(.*?)^\\)', query.sql) %}
        {% set table = this.replace_path(identifier=this.identifier ~ '__' ~ cte) %}
        {% do run_query('drop table if exists ' ~ table) %}
        {% do run_query('create table ' ~ table ~ ' as ' ~ query.sql[:body.end()] ~ ' select * from ' ~ cte) %}
        {% set query.sql = query.sql[:body.start(1)] ~ '\nselect * from ' ~ table ~ '\n' ~ query.sql[body.end(1):] %}
    {% endfor %}
    {{ return(query.sql) }}
{% endmacro %}


{# In how many statements these lists are made. DuckDB can't spill the arrays that they need to disk. #}
{% macro parts_of(lists) %}
    {{ return(adapter.dispatch('parts_of', 'recaudit')(lists)) }}
{% endmacro %}

{% macro default__parts_of(lists) %}
    {% set counted = recaudit.first_row('select count(*) from ' ~ lists) %}
    {{ return(1 + (counted[0] | int) // recaudit.setting('lists_at_once') if counted else 1) }}
{% endmacro %}

{% macro spark__parts_of(lists) %}
    {{ return(1) }}
{% endmacro %}
