"""The ensemble on a local Dask cluster, through joblib."""

import joblib
from distributed import Client, get_task_stream

from optprec_core import OptPrecEnsemble
from optprec_core.gallery import GALLERY


def test_dasks_workers_fit_the_same_ensemble():
    data = GALLERY["overlap"].sample()
    alone = OptPrecEnsemble(20, random_state=0).fit(data.X, data.y)
    local = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with (
        Client(n_workers=2, threads_per_worker=1, **local),
        get_task_stream() as tasks,
        joblib.parallel_config(backend="dask"),
    ):
        shared = OptPrecEnsemble(20, n_jobs=-1, random_state=0).fit(data.X, data.y)
    assert tasks.data
    assert (shared.decision_function(data.X) == alone.decision_function(data.X)).all()
