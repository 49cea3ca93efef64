from django.urls import include, path

from reviewloop.studio.views import (
    backtests,
    cases,
    connect,
    editor,
    learning,
    planted,
    prices,
    rubrics,
    trials,
    versions,
)

of_one_rubric = [
    path("", editor.as_form, name="rubric"),
    path("yaml/", editor.as_yaml, name="rubric_yaml"),
    path("discard/", editor.discard, name="discard_draft"),
    path("catch-up/", versions.catch_up, name="catch_up"),
    path("cases/", cases.case_list, name="cases"),
    path("cases/new/", cases.case_page, name="new_case"),
    path("cases/<int:id>/", cases.case_page, name="case"),
    path("cases/<int:id>/remove/", cases.remove, name="remove_case"),
    path("cases/from-run/", cases.from_run, name="case_from_run"),
    path("cases.jsonl", cases.export, name="export_cases"),
    path("planted/", planted.planted, name="planted"),
    path("trials/", trials.start, name="start_trial"),
    path("trials/<int:id>/", trials.progress, name="trial"),
    path("trials/<int:id>/cancel/", trials.cancel, name="cancel_trial"),
    path("backtests/", backtests.backtest_list, name="backtests"),
    path("backtests/<int:id>/", backtests.backtest, name="backtest"),
    path("corrections/", learning.corrections, name="corrections"),
    path("corrections.jsonl", learning.export_corrections, name="export_corrections"),
    path("improve/", learning.improve, name="improve"),
    path("improve/<int:id>/", learning.replay, name="replay"),
    path("versions/", versions.version_list, name="versions"),
    path("export.yaml", versions.export, name="export_rubric"),
    path("publish/", versions.publish, name="publish"),
    path("connect/", connect.connect, name="connect"),
    path("settings/", rubrics.settings_page, name="rubric_settings"),
]
urlpatterns = [
    path("", rubrics.rubric_list, name="rubrics"),
    path("-/new/", rubrics.new_rubric, name="new_rubric"),
    path("-/import/", rubrics.import_file, name="import_rubric"),
    path("-/prices/", prices.price_list, name="prices"),
    path("<slug:slug>/", include(of_one_rubric)),
]
