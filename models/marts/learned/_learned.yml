models:
  - name: recaudit__model_runs
    description: One row per fit of a learned model, for each cohort, experiment, repetition and fold.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort, experiment, repetition, fold, model]
    columns:
      - name: cohort
        description: "{{ doc('recaudit_cohort') }}"
      - name: experiment
        description: How the training rows were changed; `none` for the unchanged data.
      - name: repetition
        description: Which of a random experiment's repetitions this is, from 1.
      - name: model
        description: The learned model.
      - name: seed
        description: The seed of the fit.
      - name: parameters
        description: "{{ doc('recaudit_parameters') }}"
      - name: validation_ndcg
        description: >
          NDCG@10 on the validation cases, before any refit. Null if there are none, and for a closed-form model
          that was not tuned in this run.
      - name: epochs
        description: "{{ doc('recaudit_epochs') }}"
      - name: training_rows
        description: The rows that the fit was given to learn from.
      - name: used_validation
        description: Whether those include the validation rows.
      - name: seconds
        description: How long the last fit and its ranking took, when they ran. Trials are in `tuning_trials`.
      - name: device
        description: "{{ doc('recaudit_device') }}"
      - name: reused
        description: Whether an earlier fit was reused, so that nothing was trained.
      - name: fold
        description: '{{ doc("recaudit_fold") }}'

  - name: recaudit__tuning_trials
    description: One row per tuning trial of a learned model, on each cohort's unchanged data.
    data_tests:
      - recaudit.unique_rows:
          arguments:
            by: [cohort, model, trial]
    columns:
      - name: cohort
        description: "{{ doc('recaudit_cohort') }}"
      - name: model
        description: The learned model.
      - name: trial
        description: The trial's number, from 1. The first tries the model's defaults.
      - name: parameters
        description: "{{ doc('recaudit_parameters') }}"
      - name: validation_ndcg
        description: NDCG@10 on the validation cases, against the whole catalogue.
      - name: is_best
        description: Whether these parameters were chosen. Of equal trials, the first is.
      - name: epochs
        description: "{{ doc('recaudit_epochs') }}"
      - name: seconds
        description: How long the trial took, when it ran. The first includes the work that all of them share.
      - name: device
        description: "{{ doc('recaudit_device') }}"
      - name: reused
        description: Whether the result was kept from an earlier build, or an earlier trial with the same parameters.
