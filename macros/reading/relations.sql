{# The table of an input, or none. Called while parsing too, so that ref() and source() become dependencies. #}
{% macro input_relation(spec) %}
    {% set call = recaudit.relation_call(spec) %}
    {% if call %}
        {{ return(source(*call.names) if call.function == 'source' else ref('base_recaudit__' ~ spec.name ~ '_model')) }}
    {% elif spec.demo and not recaudit.given_setting('input', recaudit.known_settings().input)
        and not recaudit.setting(spec.relation) and recaudit.reads_demo() %}
        {% do log('Reading ' ~ spec.label ~ ' of the demo, which is synthetic.', info=true) if recaudit.is_building() %}
        {{ return(ref(spec.demo)) }}
    {% endif %}
    {{ return(recaudit.setting(spec.relation)) }}
{% endmacro %}


{% macro relation_call(spec) %}
    {% set text = recaudit.setting(spec.relation) %}
    {% set call = modules.re.fullmatch('\\s*(ref|source)\\s*\\((.*?)(?:,\\s*v(?:ersion)?\\s*=(.*))?\\)\\s*', text | string) %}
    {% set names = modules.re.findall('[^\\s,\'"]+', call[2]) if call else [] %}
    {% if call and names | length not in ((1, 2) if call[1] == 'ref' else (2,)) %}
        {{ recaudit.fail('recaudit_' ~ spec.relation ~ ' is ' ~ text
            ~ ", but must be a table's name, ref('model') or source('source', 'table').") }}
    {% endif %}
    {{ return(call and {'function': call[1], 'names': names, 'version': call[3] and call[3].strip(' \'"')}) }}
{% endmacro %}


{% macro relation_name(spec) %}
    {% set call = recaudit.relation_call(spec) %}
    {{ return(call.names[-1] if call else (recaudit.setting(spec.relation) | string).split('.')[-1].strip('"` ')) }}
{% endmacro %}


{# A whole model: a view of the host's model, since an ephemeral one has no columns to look up. #}
{% macro view_of_given_model(name) %}
    {% set call = recaudit.relation_call(recaudit.input_spec(name)) %}
    {% if call and call.function == 'ref' %}
        {{ config(materialized=recaudit.view()) }}
        {# dbt warns when a package refers to a host's model without naming the host. #}
        select * from {{ ref(*([project_name] + call.names)[-2:], version=call.version) }}
    {% else %}
        {{ config(enabled=false) }}
    {% endif %}
{% endmacro %}


{# dbt renders a var wherever it is read, and refuses a ref() in a hook or a model that didn't declare it.
   So "{{ ref('events') }}" is rendered to the text ref('events'). #}
{% macro relation_var(name) %}
    {% set real_ref = context.get('ref') %}
    {% do context.update(ref=recaudit.ref_as_text) %}
    {% set value = var('recaudit_' ~ name, none) %}
    {% do context.update(ref=real_ref) %}
    {{ return(value) }}
{% endmacro %}


{% macro ref_as_text() -%}
    ref('{{ varargs | join("', '") }}'{% for name, value in kwargs.items() %}, {{ name }}={{ value }}{% endfor %})
{%- endmacro %}
