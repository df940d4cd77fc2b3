{{ config(alias='answer') }}

with sentences as (
    {% for section, part in [
        ('verdict', 'verdict'), ('input', 'input'), ('attention', 'reading'), ('attention', 'warnings'),
        ('decision', 'decision'),
    ] -%}
        select
            *,
            '{{ section }}' as section,
            {{ loop.index }} as part_order
        from {{ ref('int_recaudit__answer_' ~ part) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    row_number() over (order by part_order, sentence_order, sentence) as position,
    section,
    {{ recaudit.one_line('sentence') }} as sentence,
    {{ recaudit.one_line('without_ids') }} as sentence_without_ids
from sentences
order by 1
