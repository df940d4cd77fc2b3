OUTCOME = "parameters text, validation_ndcg double, epochs int, seconds double, device text, reused boolean"
COLUMNS = f"""
    run_key int, model text, {OUTCOME}, used_validation boolean, training_rows bigint, fit_key text,
    trials struct(trial int, {OUTCOME})[]
"""


def model(dbt, session):
    settings = dbt.ref("int_recaudit__settings")
    if settings.filter("name = 'learned_models' and value = '[]'").fetchall():
        return session.sql(f"select unnest(cast(null as struct({COLUMNS}))) limit 0")
    try:
        from recaudit import warehouse
    except ImportError as error:
        raise ImportError(
            f"The learned models need recaudit's Python package ({error}). Run `pip install dbt_packages/recaudit` "
            "in dbt's environment, or turn them off with the var `recaudit_learned_models: []`."
        ) from None
    runs, cases = dbt.ref("int_recaudit__runs"), dbt.ref("int_recaudit__cases")
    return warehouse.fits(session, settings, runs, dbt.ref("int_recaudit__run_rows"), cases)
