"""Workers on a Dask cluster. Each works out the same costs as a local run."""

import hashlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import guesstree
from guesstree.library.ranking.job import Job
from guesstree.model.errors import GuesstreeError, InputError, MachineError
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.race import Cost, Finding, Outcome, Workers, finding

try:
    import distributed
except ImportError as error:
    raise InputError(
        "--scheduler needs Dask. Install guesstree with its extra, as guesstree[cluster]."
    ) from error

CONNECT_SECONDS = 5
CENSUS_SECONDS = 1
RETRIES = 3
"""A worker that is shut down fails the openers that it holds. Those of a killed one just move."""
PREFIX = "guesstree-"


@contextmanager
def cluster_workers(job: Job, budget: Budget, address: str) -> Iterator[Workers]:
    """The scheduler's workers, as they come and go. Leaving the block calls off their work."""
    client = _connected(address)
    name = PREFIX + client.id
    try:
        with _reporting_failure():
            for orphan in client.run_on_scheduler(_orphans):
                client.unregister_worker_plugin(orphan)
            client.register_plugin(_Plugin(job, budget.memory), name=name)
        yield _Cluster(client, name)
    finally:
        with suppress(Exception):  # the scheduler may be gone
            if client.status == "running":
                client.unregister_worker_plugin(name)
        client.close()


def _connected(address: str) -> Any:
    if not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    client: Any = distributed.Client
    try:
        return client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Dask has many kinds for a bad address or a stranger's reply
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from error


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except GuesstreeError:
        raise
    except Exception as error:
        raise MachineError(
            f"The cluster failed: {error!r}. Its scheduler and workers must be running, "
            "with the same versions of Python, Dask and guesstree as here."
        ) from error


def _orphans(dask_scheduler: Any) -> list[str]:
    """The plugins that killed runs left behind, each of which holds a table on every worker."""
    return [
        name
        for name in dask_scheduler.worker_plugins
        if name.startswith(PREFIX) and name.removeprefix(PREFIX) not in dask_scheduler.clients
    ]


class _Plugin(distributed.WorkerPlugin):
    """Where a worker keeps its engine. The scheduler gives one to each worker, late ones too."""

    def __init__(self, job: Job, memory: float) -> None:
        self._job, self._memory = job, memory
        self._cost: Cost | None = None

    def setup(self, worker: Any) -> None:
        self._lock, self._crew = threading.Lock(), Crew(Budget(memory=self._memory))

    def teardown(self, worker: Any) -> None:
        self._crew.stop[0] = 1

    def cost(self) -> Cost:
        """Made by the first task: in `setup`, compiling would hold up the worker's heartbeat."""
        with self._lock:
            if self._cost is None:
                self._cost = self._job.cost(self._crew)
            return self._cost


@cache
def edition() -> str:
    """The version, with a hash of the source, since a clone changes between versions."""
    files = Path(guesstree.__file__).parent.rglob("*.py")
    source = "".join(sorted(file.read_text("utf-8") for file in files))
    return f"{guesstree.__version__} ({hashlib.sha256(source.encode()).hexdigest()[:8]})"


def rank_opener(plugin: str, wanted: str, opener: int, cutoff: int) -> Finding | str:
    """The task that a worker runs. A refusal is returned, for Dask would retry an exception."""
    worker = distributed.get_worker()
    if edition() != wanted:
        return f"The worker at {worker.address} has guesstree {edition()}, but this is {wanted}."
    keeper: Any = worker.plugins[plugin]
    return finding(keeper.cost(), opener, cutoff)


class _Cluster:
    def __init__(self, client: Any, plugin: str) -> None:
        self._client, self._plugin = client, plugin
        self._threads, self._counted = 0, -math.inf

    def threads(self) -> int:
        if time.monotonic() > self._counted + CENSUS_SECONDS:
            with _reporting_failure():
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return self._threads

    def start(self, opener: int, cutoff: int, tell: Callable[[Outcome], None]) -> None:
        with _reporting_failure():
            future = self._client.submit(
                rank_opener, self._plugin, edition(), opener, cutoff, pure=False, retries=RETRIES
            )
            future.add_done_callback(lambda done: tell(partial(_result, done)))


def _result(future: Any) -> Finding:
    with _reporting_failure():
        if isinstance(result := future.result(), str):
            raise MachineError(f"{result} Install the same on every machine.")
        return Finding(*result)
