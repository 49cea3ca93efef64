from django.urls import path

from reviewloop.pipelines.views import editing, running

urlpatterns = [
    path("", running.pipeline_list, name="pipelines"),
    path("-/new/", editing.editor, name="new_pipeline"),
    path("-/runs/<uuid:uid>/", running.run_page, name="pipeline_run"),
    path("-/runs/<uuid:uid>/cancel/", running.cancel, name="cancel_pipeline_run"),
    path("-/runs/<uuid:uid>/resume/", running.resume, name="resume_pipeline_run"),
    path("<slug:slug>/", running.pipeline_page, name="pipeline"),
    path("<slug:slug>/edit/", editing.editor, name="edit_pipeline"),
    path("<slug:slug>/versions/", editing.version_list, name="pipeline_versions"),
    path("<slug:slug>/comparisons/<int:id>/", editing.comparison_page, name="comparison"),
]
