# What every board shares. Text from a log goes only into chart data, never into a title or a Markdown block.
source: published
cache: false
width: 1200

# Off in the report, which leaves out what only the person who builds can act on.
variables:
  served: {input: checkbox, default: true, visible: false}

queries:
  settings: |
    select
        max(value) filter (var = 'recaudit_primary_metric') as metric,
        (select max(k) from leaderboard) as k,
        max(value) filter (var = 'recaudit_name') as log_name,
        max(value) filter (var = 'recaudit_split') as split,
        max(value) filter (var = 'recaudit_stage_size') as stage_size,
        max(value) filter (var = 'recaudit_top_genres') as top_genres,
        max(value) filter (var = 'recaudit_popular_top') as popular_top
    from run_settings

  metrics: |
    select
        metric,
        replace(replace(metric, '_at_k', ''), '_', ' ') as words,
        if(len(words) <= 4, upper(words), upper(words[1]) || words[2:]) as label
    from (select metric from model_comparisons union select metric from {{ queries.settings }})

  judged_by: |
    select label || '@' || k as measure from {{ queries.metrics }} inner join {{ queries.settings }} using (metric)

  # The whole log's models, as verdicts rank them. Charts take their colours from `name`.
  ranked: |
    select
        model,
        in_words as name,
        kind,
        leaderboard.k,
        row_number() over (order by cast(to_json(leaderboard) ->> settings.metric as double) desc, model) as place
    from leaderboard
    inner join model_names using (model)
    inner join {{ queries.settings }} on leaderboard.k = settings.k
    where cohort = 'all'

  # More lines than these can't be told apart.
  contenders: |
    select * from {{ queries.ranked }}
    qualify row_number() over (partition by kind = 'popularity' order by place) <= if(kind = 'popularity', 2, 5)

style:
  timestamp: {visible: false}
  footer: {visible: false}
  variables: {position: block}
  background: "#ffffff"
  fonts:
    heading: {family: &sans "'Inter Variable', Inter, system-ui, sans-serif", sizes: [24, 19, 16, 14, 12, 12]}
    body: {family: *sans}
    numeral: {family: *sans}
    subtitle: {family: *sans}
  title: {font: {case: none}, subtitle: {font: {color: "#56636f"}}}
  text: {column: {max_number: 1, max_chars: 160}}
  charts:
    title: {font: {case: none, family: *sans, size: 15, weight: 600}}
    key:
      legend: {position: {edge: bottom}, columns: 2, title: {visible: false}, label: {max_width: 300}}
    line:
      axis_y: {position: left}
      key: {visible: true, type: legend}
    scatter:
      axis_y: {position: left}
    bar:
      series_order: data
    table:
      pagination: {enabled: false}
      max_lines: all
      symbol_mode: all
      header: {font: {case: none}}
    # Slate is for whatever is not a model. python_models/recaudit/boards/colours.py gives the models theirs.
    color:
      categorical:
        palette: ["#22303c", "#8fa1b3", "#56697c", "#c5ced8", "#3b4c5d", "#728599", "#aab8c6"]
        single_series_palette: ["#56697c"]
    category_colors:
      series:
        values:
          This log: "#22303c"
          By chance: "#aab8c6"
          First stage: "#728599"
          Last stage: "#22303d"
          Last stage, by chance: "#c5ced8"
