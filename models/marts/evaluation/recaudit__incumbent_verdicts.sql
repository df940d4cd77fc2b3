{{ config(alias='incumbent_verdicts') }}

{{ recaudit.judgements('beats_incumbent') }}
