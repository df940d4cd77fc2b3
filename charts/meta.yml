# What every board shares. The boards also open copies in format 1, so they read only columns that both formats have.
# Text from a log goes only into chart data, never into a title or a Markdown block.
source: published
cache: false

# Off in the report, where links between boards would lead nowhere.
variables:
  served: {input: checkbox, default: true, visible: false}

queries:
  settings: |
    select
        max(value) filter (var = 'recaudit_primary_metric') as metric,
        replace(replace(metric, '_at_k', ''), '_', ' ') as metric_words,
        if(len(metric_words) <= 4, upper(metric_words), metric_words) as metric_name,
        (select max(k) from leaderboard) as k,
        max(value) filter (var = 'recaudit_split') as split,
        max(value) filter (var = 'recaudit_stage_size') as stage_size,
        max(value) filter (var = 'recaudit_top_genres') as top_genres,
        max(value) filter (var = 'recaudit_popular_top') as popular_top,
        max(value) filter (var = 'recaudit_period') as period
    from run_settings

  origin: |
    select
        case
            when (select value from run_settings where var = 'data') = 'your log' then 'Your log'
            else 'Synthetic demo data'
        end as data,
        format('{:,} rows, {:,} users and {:,} items', interactions, users, items) as size,
        strftime(first_at, '%-d %b %Y') || ' to ' || strftime(last_at, '%-d %b %Y') as span,
        (select replace(value[:16], 'T', ' ') from run_settings where var = 'built_at') as built
    from dataset_summary
    where cohort = 'all'

  scores: |
    select
        leaderboard.*,
        cast(to_json(leaderboard) ->> settings.metric as double) as primary_score,
        row_number() over (partition by cohort order by primary_score desc, model) as place
    from leaderboard
    inner join {{ queries.settings }} on leaderboard.k = settings.k

  # The palette has ten colours for own models. Tables show them all.
  drawn: |
    select * from {{ queries.scores }}
    where cohort = 'all'
    qualify row_number() over (partition by kind order by place) <= 10

style:
  frame: {width: 1200}
  timestamp: {visible: false}
  fonts:
    heading: {family: &sans "'Inter Variable', Inter, system-ui, sans-serif"}
    body: {family: *sans}
  title: {font: {case: none}}
  text: {column: {max_number: 1, max_chars: 160}}
  charts:
    title: {font: {case: none, family: *sans, size: 15, weight: 600}}
    legend: {position: {edge: top}}
    line:
      axis_y: {position: left}
      endpoint_labels: {visible: false}
      legend: {visible: true}
    table:
      pagination: {enabled: false}
      symbol_mode: all
      header: {font: {case: none}}
    # For own models and for series that are not models, so none of these is a built-in model's colour.
    color:
      categorical:
        palette: ["#0b7285", "#e64980", "#94c11f", "#343a40", "#748ffc", "#f2c9a0", "#66d9c8", "#a61e4d", "#2b6a1f", "#ffd43b"]
        single_series_palette: ["#0b7285"]
    category_colors:
      model:
        values:
          most_pop: "#8c8c8c"
          as_of_pop: "#c9a227"
          recent_pop: "#e8833a"
          decay_pop: "#b5402f"
          personal_pop: "#7a4b2a"
          tuned_pop: "#e03131"
          item_knn: "#56b4e9"
          pure_svd: "#1f4e8c"
          ease: "#1b9e77"
          multi_vae: "#d98cc0"
          sasrec: "#6a3d9a"
