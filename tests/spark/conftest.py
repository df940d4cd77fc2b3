"""One local cluster with two executors serves every test, since starting one costs more than most builds."""

import os
from unittest import mock

import pytest
from dbt.adapters.spark.connections import SparkCredentials
from spark_events import configure

# Small data: compiling code for it, in Spark or in Java's slower compiler, costs more than it saves.
JAVA_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m -XX:+UseSerialGC"
SETTINGS = {
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.maxPlanStringLength": "2000",
    "spark.eventLog.excludedPatterns": "SparkListenerTaskStart,SparkListenerSQLAdaptiveExecutionUpdate",
    "spark.locality.wait": "0",
    "spark.network.timeout": "600s",
}


def pytest_addoption(parser):
    parser.addoption("--ansi", action="store_true", help="Turn ANSI mode on, as it is under dbt-databricks.")


@pytest.fixture(scope="session", autouse=True)
def ansi_mode(request):
    """dbt-spark turns it off, whatever the profile says."""
    mode, check = str(request.config.getoption("ansi")).lower(), SparkCredentials.__post_init__

    def check_and_set(credentials):
        check(credentials)
        credentials.server_side_parameters["spark.sql.ansi.enabled"] = mode

    with mock.patch.object(SparkCredentials, "__post_init__", check_and_set):
        yield mode


@pytest.fixture(scope="session", autouse=True)
def cluster_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    environment = configure(folder, SETTINGS) | {
        "RECAUDIT_SPARK_MASTER": "local-cluster[2,1,1024]",
        "RECAUDIT_SPARK_PARTITIONS": "2",
        "RECAUDIT_SPARK_MEMORY": "3g",
        "JAVA_TOOL_OPTIONS": JAVA_OPTIONS,
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
    }
    with mock.patch.dict(os.environ, environment):
        yield folder
