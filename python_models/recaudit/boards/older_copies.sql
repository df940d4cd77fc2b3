-- What the boards read and a copy from an earlier release can lack. It runs on a scratch duplicate of that copy.
create table if not exists answer as
select finding_order as position, 'verdict' as section, message as sentence_without_ids
from findings
where finding = 'beats_popularity';

create table if not exists item_titles as
select item_id, title from item_popularity where title is not null
union
select item_id, title from trending_items where title is not null;

create table if not exists model_names as
select distinct model, coalesce(registry.label, 'your model') || ' (' || model || ')' as in_words
from leaderboard
left join registry using (model);

create table if not exists folds (cohort text, fold int, starts_at timestamp);
create table if not exists fold_scores (cohort text, fold int, model text, k int);
create table if not exists popularity_windows (cohort text, window_seconds bigint, validation_score double, is_chosen boolean);
create table if not exists verdicts (model text, p_adjusted double);
create table if not exists incumbent_verdicts (
    model text, baseline text, verdict text, score double, baseline_score double, gain double, p_adjusted double,
    folds_ahead int, finished_folds int
);
create table if not exists slice_scores (
    dimension text, value text, model text, k int, test_users bigint, difference_low double, difference_high double
);
create table if not exists builds (
    build_id text, name text, built_at timestamp, log_rows bigint, last_time timestamp, verdict text
);
create table if not exists score_history (build_id text, model text, k int, test_users bigint);

alter table leaderboard add column if not exists test_users bigint;
alter table leaderboard add column if not exists score_low double;
alter table leaderboard add column if not exists score_high double;
alter table leaderboard add column if not exists value_recall double;
alter table test_cases add column if not exists case_id text;
alter table recommendations add column if not exists case_id text;
alter table experiment_results add column if not exists split text;
alter table experiment_results add column if not exists shortened_users bigint;

update leaderboard set test_users = test_cases where test_users is null;
update experiment_results
set split = case
    when experiment in ('reorder_ties', 'first_stage', 'first_stage_shuffle') then 'leave_last_out'
    else (select replace(value, 'backtest', 'last_instant') from run_settings where var = 'recaudit_split')
end
where split is null;
