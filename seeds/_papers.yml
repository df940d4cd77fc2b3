seeds:
  - name: recaudit_published_figures
    description: >
      One row per number printed in the tables or text of two papers: "A Re-visit of the Popularity Baseline in
      Recommender Systems" (Ji et al.) and "Our Model Achieves Excellent Performance on MovieLens: What Does it Mean?"
      (Fan et al.).
    config:
      column_types: {cohort: string, published: double}
    columns:
      - {name: figure_order, description: The order in which the papers give the figures.}
      - {name: paper, description: '{{ doc("recaudit_paper") }}'}
      - {name: source, description: The table or section that prints it.}
      - {name: figure, description: What the number is.}
      - {name: measure, description: The name under which `paper_comparison` measures it.}
      - {name: cohort, description: "`all`, a year, or `yearly_mean` for a mean over the yearly cohorts."}
      - {name: published, description: "The number as printed, with percentages as shares."}
