models:
  - name: recaudit__findings
    description: >
      One row per claim tested on this log, with a verdict and a sentence that holds the numbers. The rules are in
      docs/findings.md.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [finding, model]
    columns:
      - name: finding_order
        description: The order in which to read them, from 1.
      - name: finding
        description: The claim.
      - name: model
        description: The model that the claim is about; null if it is about the log or several models.
      - name: verdict
        description: >
          One of `holds`, `does_not_hold`, `inconclusive` (too little evidence) and `not_run` (the message names the var
          that turns it on).
      - name: value
        description: The number that the rule looks at; null if it could not be measured.
      - name: message
        description: The result in plain words.
