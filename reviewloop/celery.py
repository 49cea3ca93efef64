"""The Celery application. The database holds the work; a message is only a job's id and kind."""

from celery import Celery, Task
from django.conf import settings

# Without these, a connection that a firewall has dropped is waited on for ever.
_REDIS = {
    "socket_timeout": 5,
    "socket_connect_timeout": 5,
    "socket_keepalive": True,
    "health_check_interval": 10,
}
_TRANSPORT_OPTIONS = {"memory": {"polling_interval": 0.02}, "redis": _REDIS, "rediss": _REDIS}

app = Celery("reviewloop", broker=settings.CELERY_BROKER_URL, fixups=[])  # tasks see to their own connections
app.set_default()  # or the pool's threads would each look for the task in another app
app.conf.update(
    task_ignore_result=True,
    task_default_queue="reviewloop",
    task_publish_retry=False,  # the sweeper offers the run again
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options=_TRANSPORT_OPTIONS.get(settings.CELERY_BROKER_URL.partition(":")[0], {}),
    worker_prefetch_multiplier=0,  # the sweeper sends no more than there are threads for
    worker_enable_remote_control=False,
)


@app.task(name="reviewloop.execute_run", bind=True, lazy=False)  # type: ignore[untyped-decorator]
def execute_job(task: Task, id: int, kind: str = "run") -> None:
    task.broker.receive(id, kind)  # the process's own, which a worker puts here as it starts
