-- An item's count over its age plus one period, both as of the fit.
with requests as (
    {{ recaudit.requests_for('age_pop') }}
),

items as (
    select
        counted.run_key,
        counted.item_key,
        min(counted.occurred_us) as released_us,
        max(counted.occurred_us) as last_us
    from {{ ref('int_recaudit__run_rows') }} as counted
    semi join requests on counted.run_key = requests.run_key
    where counted.is_counted
    group by counted.run_key, counted.item_key
),

-- A split that doesn't cut the log at one time fits on rows up to its end.
fits as (
    select
        folds.run_key,
        folds.fold_key,
        case runs.split
            when 'backtest' then folds.starts_us
            when 'global_time' then log_cuts.test_from
            else max(items.last_us)
        end as fitted_us
    from {{ ref('int_recaudit__folds') }} as folds
    inner join {{ ref('int_recaudit__runs') }} as runs on folds.run_key = runs.run_key
    inner join items on folds.run_key = items.run_key
    left join {{ ref('int_recaudit__log_cuts') }} as log_cuts on runs.tuned_on_run_key = log_cuts.run_key
    group by folds.run_key, folds.fold_key, folds.starts_us, runs.split, log_cuts.test_from
),

ranked as (
    select
        counts.run_key,
        counts.fold_key,
        counts.item_key,
        row_number() over (
            partition by counts.run_key, counts.fold_key
            order by
                counts.interactions / (fits.fitted_us - items.released_us + {{ recaudit.period_us() }}) desc,
                counts.item_key asc
        ) as place
    from {{ ref('int_recaudit__fold_items') }} as counts
    inner join fits on counts.run_key = fits.run_key and counts.fold_key = fits.fold_key
    inner join items on counts.run_key = items.run_key and counts.item_key = items.item_key
),

lists as (
    {{ recaudit.unseen_lists('requests', 'ranked', ['run_key', 'fold_key']) }}
)

select * from lists
