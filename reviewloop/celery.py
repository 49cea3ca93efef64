"""The Celery application. The database holds the work; a message is only a job's id and kind."""

from celery import Celery, Task
from django.conf import settings

app = Celery("reviewloop", broker=settings.CELERY_BROKER_URL, fixups=[])  # tasks see to their own connections
app.set_default()  # or the pool's threads would each look for the task in another app
app.conf.update(
    task_ignore_result=True,
    task_default_queue="reviewloop",
    task_publish_retry=False,  # the sweeper offers the run again
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"polling_interval": 0.02}
    if settings.CELERY_BROKER_URL.startswith("memory:")
    else {},
    worker_prefetch_multiplier=0,  # the sweeper sends no more than there are threads for
    worker_enable_remote_control=False,
)


@app.task(name="reviewloop.execute_run", bind=True, lazy=False)  # type: ignore[untyped-decorator]
def execute_job(task: Task, id: int, kind: str = "run") -> None:
    task.workload.execute(id, kind)  # the process's own, which a worker puts here as it starts
