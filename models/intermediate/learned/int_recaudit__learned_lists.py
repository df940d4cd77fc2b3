COLUMNS = "run_key int, model text, case_key bigint, rank int, item_key int"


def model(dbt, session):
    fits = dbt.ref("int_recaudit__fits")
    if not fits.limit(1).fetchall():
        return session.sql(f"select unnest(cast(null as struct({COLUMNS}))) limit 0")
    from recaudit.learning import warehouse

    return warehouse.lists(session, fits)
