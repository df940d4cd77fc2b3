{# The copy is moved into place as one value, and a value holds under 4 GB. #}

{# Post-hook on the interactions: a log that is sure to be too large is refused before the long work. #}
{% macro check_publishable_rows(interactions) %}
    {% set size = recaudit.first_row('select count(*) from ' ~ interactions) if recaudit.published_path() else none %}
    {% if size and size[0] > 250 * 10 ** 6 %}
        {{ recaudit.fail(recaudit.too_large_to_publish('The log has {:,} rows'.format(size[0] | int))) }}
    {% endif %}
{% endmacro %}


{% macro check_publishable_bytes(draft) %}
    {% for (size,) in run_query('select size from read_blob(' ~ recaudit.literal(recaudit.glob_escaped(draft)) ~ ')').rows
        if size >= 2 ** 32 %}
        {{ recaudit.fail(recaudit.too_large_to_publish('The results, in ' ~ draft ~ ', take %.1f GB' | format(size / 10 ** 9))) }}
    {% endfor %}
{% endmacro %}


{% macro too_large_to_publish(fact) -%}
    {{ fact }}, and the published copy must stay under 4 GB. Set recaudit_publish_to: none, or filter the log.
{%- endmacro %}
