OUTCOME = "parameters text, validation_ndcg double, epochs int, seconds double, device text, reused boolean"
COLUMNS = f"""
    run_key int, fold_key int, model text, {OUTCOME}, used_validation boolean, training_rows bigint, fit_key text,
    trials struct(trial int, {OUTCOME})[], problem text
"""
NOT_INSTALLED = (
    "The learned models need recaudit's Python package ({}). Run `pip install ./dbt_packages/recaudit` in dbt's "
    "environment, or turn them off with the var `recaudit_learned_models: []`."
)


def model(dbt, session):
    plan = dbt.ref("int_recaudit__fit_plan")
    blank = f"select unnest(cast(null as struct({COLUMNS})))"
    if not plan.limit(1).fetchall():
        return session.sql(f"{blank} limit 0")
    try:
        from recaudit.learning import warehouse
    except ImportError as error:
        return session.sql(f"select * replace (? as problem) from ({blank})", params=[NOT_INSTALLED.format(error)])
    rows, cases = dbt.ref("int_recaudit__fit_rows"), dbt.ref("int_recaudit__fit_cases")
    return warehouse.fits(session, dbt.ref("int_recaudit__settings"), plan, rows, cases)
