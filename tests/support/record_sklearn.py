"""Record scikit-learn's predictions in tests/data/sklearn.json.

    python3 -m tests.support.record_sklearn

Every fourth row is a test row. Its prediction is null if its k-th distance or its vote is tied to
within 1e-9, because scikit-learn's result then depends on the order of the rows or of the labels.
"""

import json
from itertools import product

import sklearn
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler

from .datasets import load_dataset, split_train_test
from .paths import DATA_DIRECTORY


def record_predictions(dataset_name: str, weights: str, scale: bool) -> dict:
    (X, queries), (y, _) = map(split_train_test, load_dataset(dataset_name))
    if scale:
        scaler = StandardScaler().fit(X)
        X, queries = scaler.transform(X), scaler.transform(queries)
    task = "regression" if dataset_name == "penguin_mass" else "classification"
    estimator_class = KNeighborsRegressor if task == "regression" else KNeighborsClassifier
    model = estimator_class(5, weights=weights, algorithm="kd_tree").fit(X, y)
    distances, _ = model.kneighbors(queries, 6)
    untied_mask = distances[:, 5] - distances[:, 4] > 1e-9
    if task == "classification":
        probabilities = model.predict_proba(queries)
        probabilities.sort()
        untied_mask &= probabilities[:, -1] - probabilities[:, -2] > 1e-9
    predictions = zip(model.predict(queries).tolist(), untied_mask)
    return {
        "sklearn": sklearn.__version__,
        "dataset": dataset_name,
        "parameters": {"k": 5, "task": task, "weights": weights, "scale": scale},
        "predictions": [prediction if is_untied else None for prediction, is_untied in predictions],
    }


if __name__ == "__main__":
    cases = product(["iris", "penguins", "penguin_mass"], ["uniform", "distance"], [False, True])
    lines = ",\n".join(json.dumps(record_predictions(*case)) for case in cases)
    (DATA_DIRECTORY / "sklearn.json").write_text(f"[\n{lines}\n]\n")
