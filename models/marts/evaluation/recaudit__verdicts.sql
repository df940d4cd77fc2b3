{{ config(alias='verdicts') }}

{{ recaudit.judgements('beats_popularity') }}
