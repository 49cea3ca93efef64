from django.urls import include, path, re_path

from escalations.views import commenting
from reviewloop.api.root import api, unknown_route
from reviewloop.core import views as core
from reviewloop.lifecycle import batches, bulk_views
from reviewloop.lifecycle import views as lifecycle
from reviewloop.operations import views as operations
from reviewloop.runs.views import conversations, files, lists, search, submitting
from reviewloop.studio.views import disagreements
from reviewloop.trends import views as trends

urlpatterns = [
    path("", core.home, name="home"),
    path("healthz", core.healthz, name="healthz"),
    path("readyz", operations.readyz, name="readyz"),
    path("setup/<code>/", core.first_admin, name="first_admin"),
    path("", include("reviewloop.signing_in.urls")),
    path("metrics", operations.metrics, name="metrics"),
    path("runs/", lists.run_list, name="runs"),
    path("runs/new/", submitting.submit_run, name="submit"),
    path("runs/upload/", submitting.upload, name="upload"),
    path("runs/<uuid:uid>/", lifecycle.run_page, name="run"),
    path("runs/<uuid:uid>/conversation/", conversations.conversation_page, name="conversation"),
    path("runs/<uuid:uid>/cancel/", lifecycle.cancel_run, name="cancel_run"),
    path("runs/<uuid:uid>/again/", lifecycle.run_again, name="run_again"),
    path("runs/<uuid:uid>/comments/", commenting.add_comment, name="add_comment"),
    path("search/", search.search_page, name="search"),
    path("files/<uuid:uid>/", files.download, name="file"),
    path("files/<uuid:uid>/<int:number>/", files.page, name="file_page"),
    path("batches/<uuid:uid>/", batches.batch_page, name="batch"),
    path("batches/<uuid:uid>/results.csv", batches.batch_results, name="batch_results"),
    path("batches/<uuid:uid>/results.xlsx", batches.batch_results, {"as_xlsx": True}, name="batch_workbook"),
    path("batches/", batches.batch_list, name="batches"),
    path("try/", submitting.try_draft, name="try"),
    path("queue/", include("escalations.urls")),
    path("queue/bulk/", bulk_views.on_ticked, name="bulk"),
    path("queue/all/", bulk_views.on_all, name="bulk_all"),
    path("queue/all/<int:id>/undo/", bulk_views.undo, name="undo_bulk"),
    path("queue/disagreements/", disagreements.disagreement_list, name="disagreements"),
    path("queue/disagreements/<int:id>/", disagreements.settle, name="disagreement"),
    path("trends/", trends.trends, name="trends"),
    path("trends/runs/", trends.runs_behind, name="runs_behind"),
    path("trends/alerts/<int:id>/acknowledge/", trends.acknowledge, name="acknowledge"),
    path("trends/findings.csv", trends.findings_csv, name="findings_csv"),
    path("trends/<str:key>.csv", trends.table_csv, name="table_csv"),
    path("rubrics/", include("reviewloop.studio.urls")),
    path("pipelines/", include("reviewloop.pipelines.urls")),
    path("admin/", include("reviewloop.operations.urls")),
    path("api/v1/", api.urls),
    re_path(r"^api/", unknown_route),
]
