"""RecTools as a whole command: `cross_validate.py LOG popularity|all`, in five folds of the last fifth of the rows."""

import sys
from datetime import timedelta

import pandas as pd
from implicit.nearest_neighbours import CosineRecommender
from rectools import metrics
from rectools.dataset import Dataset
from rectools.model_selection import TimeRangeSplitter, cross_validate
from rectools.models import ImplicitItemKNNWrapperModel, PopularModel, PureSVDModel

FOLDS, TEST_SHARE, K = 5, 0.2, 10


def main(log: str, which: str) -> None:
    if log.endswith(".dat"):
        rows = pd.read_csv(log, sep=":", header=None, usecols=[0, 2, 6])
    else:
        rows = pd.read_csv(log, engine="pyarrow").iloc[:, [0, 1, 3]]
    rows = rows.set_axis(["user_id", "item_id", "datetime"], axis=1)
    rows = rows.assign(datetime=pd.to_datetime(rows["datetime"], unit="s"), weight=1.0)
    days = (rows["datetime"].max() - rows["datetime"].quantile(1 - TEST_SHARE)).days // FOLDS
    models = {"most_pop": PopularModel(), "recent_pop": PopularModel(period=timedelta(days=30))}
    if which == "all":
        models["item_knn"] = ImplicitItemKNNWrapperModel(CosineRecommender(K=200))
        models["pure_svd"] = PureSVDModel(factors=32)
    scores = {name: getattr(metrics, name)(K) for name in ("HitRate", "NDCG", "MRR", "Recall", "Precision", "MAP")}
    splitter = TimeRangeSplitter(f"{days}D", FOLDS)
    folds = cross_validate(Dataset.construct(rows), splitter, scores, models, K, filter_viewed=True)
    print(pd.DataFrame(folds["metrics"]).groupby("model").mean())


if __name__ == "__main__":
    main(*sys.argv[1:])
