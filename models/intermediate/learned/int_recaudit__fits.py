OUTCOME = "parameters text, validation_ndcg double, epochs int, seconds double, device text, reused boolean"
COLUMNS = f"""
    run_key int, model text, {OUTCOME}, used_validation boolean, training_rows bigint, fit_key text,
    trials struct(trial int, {OUTCOME})[], problem text
"""
NOT_INSTALLED = (
    "The learned models need recaudit's Python package ({}). Run `pip install ./dbt_packages/recaudit` in dbt's "
    "environment, or turn them off with the var `recaudit_learned_models: []`."
)


def model(dbt, session):
    settings = dbt.ref("int_recaudit__settings")
    blank = f"select unnest(cast(null as struct({COLUMNS})))"
    if settings.filter("name = 'learned_models' and value = '[]'").fetchall():
        return session.sql(f"{blank} limit 0")
    try:
        from recaudit.learning import warehouse
    except ImportError as error:
        return session.sql(f"select * replace (? as problem) from ({blank})", params=[NOT_INSTALLED.format(error)])
    runs, cases = dbt.ref("int_recaudit__runs"), dbt.ref("int_recaudit__cases")
    return warehouse.fits(session, settings, runs, dbt.ref("int_recaudit__run_rows"), cases)
