-- Few ids need cleaning, and each has many rows.
{% for role in ['user', 'item'] %}
    select
        '{{ role }}' as role,
        spelling,
        {{ recaudit.as_id('spelling') }} as id
    from (
        select distinct {{ role }}_id as spelling
        from {{ ref('base_recaudit__log') }}
        where {{ recaudit.as_id(role ~ '_id') }} <> {{ role }}_id
    ) as spellings
    {{ 'union all' if not loop.last }}
{% endfor %}
