models:
  - name: recaudit__paper_comparison
    description: >
      One row per figure that a paper publishes, beside the same figure from this build. Filled under the presets
      `popularity_paper` and `movielens1518`, and empty otherwise.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [paper, figure]
    columns:
      - name: figure_order
        description: The order in which the paper gives the figures.
      - name: paper
        description: '{{ doc("recaudit_paper") }}'
      - name: source
        description: The table or section that prints it.
      - name: figure
        description: What the number is.
      - name: published
        description: The number as printed, with percentages as shares.
      - name: measured
        description: The number from this build; null if the build has nothing to measure it on.
      - name: difference
        description: Measured minus published.
      - name: is_paper_input
        description: Whether the input has exactly as many rows as the paper's MovieLens file.
      - name: note
        description: Says so if the input is not the paper's, or else if a var overrides the preset.
