COLUMNS = "model text, case_id text, item_id text, list_order double, problem text"
NOT_INSTALLED = (
    "recaudit_models needs recaudit's Python package ({}). Run `pip install ./dbt_packages/recaudit` in dbt's "
    "environment."
)


def model(dbt, session):
    settings = dbt.ref("int_recaudit__settings")
    blank = f"select unnest(cast(null as struct({COLUMNS})))"
    if settings.filter("name = 'models' and value = '{}'").fetchall():
        return session.sql(f"{blank} limit 0")
    try:
        from dbt.adapters.events.logging import AdapterLogger
        from recaudit.driving import warehouse
    except ImportError as error:
        return session.sql(f"select * replace (? as problem) from ({blank})", params=[NOT_INSTALLED.format(error)])
    splits, cases, folds = dbt.ref("recaudit__splits"), dbt.ref("recaudit__test_cases"), dbt.ref("recaudit__folds")
    return warehouse.lists(settings, splits, cases, folds, AdapterLogger("recaudit").info)
