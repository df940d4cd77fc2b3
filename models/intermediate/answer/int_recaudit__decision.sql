{%- set incumbent = recaudit.literal(recaudit.setting('incumbent')) %}

with popularity as (
    select * from {{ ref('recaudit__verdicts') }}
),

-- The best candidate is one that passes both tests, or else that beats the incumbent, or else that can be trusted.
candidate as (
    select
        popularity.model,
        popularity.verdict as against_popularity,
        incumbent.verdict as against_incumbent
    from popularity
    left join {{ ref('recaudit__incumbent_verdicts') }} as incumbent on popularity.model = incumbent.model
    where popularity.kind = 'own' and popularity.model is distinct from {{ incumbent }}
    order by
        coalesce(incumbent.verdict, 'holds') != 'holds',
        popularity.verdict != 'holds',
        popularity.reason in ('unverified_split', 'knows_the_future'),
        popularity.score desc,
        popularity.model asc
    limit 1
),

facts as (
    select
        max(candidate.model) as candidate,
        max(candidate.against_popularity) as against_popularity,
        max(candidate.against_incumbent) as against_incumbent,
        {{ incumbent }} as incumbent,
        max(case when popularity.model = {{ incumbent }} then popularity.verdict end) as incumbent_against_popularity,
        count(*) filter (where popularity.kind = 'own') as own_models
    from popularity
    left join candidate on popularity.model = candidate.model
)

select
    candidate,
    incumbent,
    case
        when against_popularity = 'holds' and (incumbent is null or against_incumbent = 'holds') then 'candidate'
        when
            coalesce(against_popularity, 'does_not_hold') = 'does_not_hold'
            and (incumbent is null or against_incumbent = 'holds' or incumbent_against_popularity = 'does_not_hold')
            then 'popularity'
        when against_incumbent = 'holds' then 'candidate'
        when incumbent is not null then 'incumbent'
        else 'undecided'
    end as choice
from facts
where own_models > 0
