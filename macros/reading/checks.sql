{# Called around a query for sentences: stops the build with the first, if there is one. #}
{% macro stop_on(applies=true) %}
    {% set sql = caller() ~ ' order by 1 limit 1' %}
    {% for sentence in (recaudit.first_column(sql) if applies else []) %}
        {{ recaudit.fail(sentence) if sentence }}
    {% endfor %}
{% endmacro %}


{# SQL for a sentence about a value that can't be read. #}
{% macro value_problem(column, value, complaint) -%}
    {{ recaudit.literal('In ' ~ column ~ ', "') }} || left({{ value }}, 80) || {{ recaudit.literal('" ' ~ complaint) }}
{%- endmacro %}


{# Stops on an unreadable row, unless those are skipped, and on a log of which nothing is left. #}
{% macro check_log(log, dropped_by) %}
    {% call recaudit.stop_on() %}
        with counts as (
            select
                count(*) as total, count(*) - count(step) as kept, count_if(step = 'unreadable') as unreadable,
                count_if(step = 'missing_fields') as incomplete, count_if(step = 'where') as filtered,
                count_if(step = 'min_rating') as low,
                min(case when step = 'unreadable' then coalesce(nullif(nullif(left_out_for, 'where'), 'min_rating'), 'The time ' || coalesce(
                    cast(try_cast(time_number as decimal(38, 0)) as string),
                    'that reads as ' || cast({{ recaudit.to_timestamp('coalesce(time_us, month_first_us)') }} as string)
                ) || ' is not written like the rest, or is outside the years 0 to 9999. Write all times one way, and name it in '
                || 'recaudit_time_format.') end) as problem
            from (select *, {{ dropped_by }} as step from {{ log }})
        )

        select case
            when total = 0 then 'The log is empty: it has columns but no rows. Check the export or the query that made it, '
                || 'and that a file has one kind of line end.'
            when unreadable > 0 and (kept = 0 or not {{ recaudit.setting('skip_bad_rows') | lower }}) then concat(
                unreadable, {{ recaudit.literal(" of the log's ") }}, total, ' rows cannot be read. ', problem,
                if(kept > 0, ' To count them and leave them out, set recaudit_skip_bad_rows: true.', '')
            )
            when kept = 0 then concat({{ recaudit.literal("None of the log's ") }}, total, ' rows is left: ', concat_ws(
                ', and ', nullif(incomplete, 0) || ' lack a user, an item or a time (check recaudit_columns)',
                nullif(filtered, 0) || ' fail recaudit_where', nullif(low, 0) || ' are below recaudit_min_rating'
            ), '.')
        end
        from counts
    {% endcall %}
{% endmacro %}


{# Post-hook on the log. NA can be somebody's id, but on many rows it is more likely a word for none. #}
{% macro check_ids() %}
    {% set null_words = ['NA', 'N/A', 'n/a', 'NULL', 'null', 'None', 'NaN', 'nan', '#N/A'] %}
    {% set has_null_words = recaudit.has_read_delimited() and 'nullstr' not in recaudit.setting('read_options') %}
    {% for role in ['user', 'item'] %}
        {% call recaudit.stop_on(has_null_words) %}
            select printf(
                '%d rows of the log have the {{ role }} "%s". If that means none, set recaudit_read_options: {nullstr: "%s"}. '
                || 'If it is an id, set {nullstr: ""}.', count(*), id, id
            )
            from (
                select {{ recaudit.as_id(role ~ '_id') }} as id
                from {{ this }}
                where left({{ role }}_id, 1) in {{ recaudit.name_list(null_words | map('first') | unique(true)) }} and left_out_for is null
            )
            where id in {{ recaudit.name_list(null_words) }}
            group by id
            having count(*) >= greatest(100, (select count(*) from {{ this }}) / 1000)
        {% endcall %}
    {% endfor %}
    {# A printed list, or three ids in a row. Words and spaces could be a title, and 1,234,567 is one number. #}
    {% set id = '[^ ,;|]*[0-9][^ ,;|]*' %}
    {% call recaudit.stop_on() %}
        select concat('The items of the log are lists in one cell, such as "', left(min(item_id), 80), '". Give a row for each ',
            'item: split the cell in a query or a model of your own, and pass that as recaudit_relation. If they are ids, ',
            'replace their separators there.')
        from (
            select {{ recaudit.as_id('item_id') }} as item_id, count(item_id) over () as sampled
            from (select item_id from {{ this }} limit 2000)
        )
        where {{ recaudit.matches('item_id', '[\\[{].*,.*[\\]}]|' ~ id ~ '([ ,;|] ?' ~ id ~ '){2,}|[^ ,;|]+([,;|][^ ,;|]+){2,}') }}
            and not {{ recaudit.matches('item_id', '[0-9]{1,3}([ ,][0-9]{3})+([.,]0+)?') }}
        having count(*) * 5 > max(sampled)
    {% endcall %}
{% endmacro %}


{# Post-hook: an input that was given but yields nothing would only show as quietly empty results. #}
{% macro check_has_rows(name) %}
    {% set spec = recaudit.input_spec(name) %}
    {% set given = recaudit.setting(spec.files) or recaudit.setting(spec.relation) %}
    {% call recaudit.stop_on(given) %}
        select {{ recaudit.literal('There is no row with an item in ' ~ spec.label ~ ' (' ~ given ~ '). Check the export that made it.') }}
        from (select 1 from {{ this }} limit 1) having count(*) = 0
    {% endcall %}
{% endmacro %}


{# Post-hook on the catalogue. A column name that it shares with the log is the likely link between them. #}
{% macro check_catalogue_meets(log) %}
    {% set example = (recaudit.first_row('select min(item_id) from ' ~ this) or [none])[0] %}
    {% set shared = 'select 1 from ' ~ log ~ ' where item_id in (select item_id from ' ~ this ~ ') limit 1' %}
    {% if example is not none and not run_query(shared).rows %}
        {% set catalogue = recaudit.open_input('items') %}
        {% set unused = recaudit.first_column('select lower(column_name) from ' ~ recaudit.log_columns() ~ ' where role is null') %}
        {% set has_twin = catalogue.roles.item | lower in unused %}
        {% set fix = 'The log has that column too: set recaudit_columns: {item: ' ~ catalogue.roles.item ~ '}.' if has_twin
            else 'Check the file, and recaudit_item_columns.' %}
        {{ recaudit.fail('No item of the catalogue is in the log: the log\'s ids look like "'
            ~ recaudit.first_row('select min(item_id) from ' ~ log)[0] ~ '", and those in ' ~ catalogue.roles.item ~ ' like "' ~ example
            ~ '". Ids are text, so 007 is not 7. ' ~ fix) }}
    {% endif %}
{% endmacro %}


{# Post-hook on the own lists. A slip in a name would split a model in two, and two files of one name would merge two. #}
{% macro check_model_names() %}
    {% call recaudit.stop_on(recaudit.reads_lists()) %}
        with models as (select model, min(file) <> max(file) as has_parts from {{ this }} group by model)

        select printf('The own lists have %,d models, and the limit is 200. Score them in several builds, or check the model '
            || 'column. Without one, each file is a model.', count(*))
        from models having count(*) > 200
        union all
        select printf('The own lists have the models "%s" and "%s". Spell them alike, or name them apart.', min(model), max(model))
        from models group by lower(trim(trailing '.' from model)) having count(*) > 1
        union all
        select printf('%s and %s both have a list for "%s", and are both called %s. Name the files apart, or add a model column.',
            min(file), max(file), list_id, model)
        from {{ this }} where model in (select model from models where has_parts)
        group by model, list_id, as_of_us having min(file) <> max(file)
    {% endcall %}
{% endmacro %}
