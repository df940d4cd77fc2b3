{%- do recaudit.after_destination() %}
{%- set asked = recaudit.asked_models() %}

with models (model_key, model, kind, label, made_by, is_live, reads_order, is_random, is_asked) as (
    values
    {% for name, model in recaudit.built_in_models().items() -%}
            (
                {{ loop.index }}, '{{ name }}', '{{ model.kind }}',
                {{ recaudit.literal(model.label) }}, '{{ model.made_by }}',
                {% for trait in ['is_live', 'reads_order', 'is_random'] -%}
                    {{ model.get(trait, false) | lower }},
                {% endfor -%}
                {{ (name in asked) | lower }}
            ){{ ',' if not loop.last }}
    {% endfor %}
)

select * from models
