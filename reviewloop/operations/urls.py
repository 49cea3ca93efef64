from django.urls import path

from reviewloop.delivery import views as delivery
from reviewloop.operations import audit_log, people, teams, views

urlpatterns = [
    path("", views.status, name="status"),
    path("users/", people.users, name="users"),
    path("users/<int:id>/", people.user_page, name="user"),
    path("tokens/<int:id>/revoke/", people.revoke_token, name="revoke_token"),
    path("teams/", teams.team_list, name="teams"),
    path("teams/<slug:slug>/", teams.team_page, name="team"),
    path("webhooks/", delivery.webhooks, name="webhooks"),
    path("webhooks/<int:id>/remove/", delivery.remove_webhook, name="remove_webhook"),
    path("webhooks/<int:id>/resume/", delivery.resume_webhook, name="resume_webhook"),
    path("deliveries/", delivery.deliveries, name="deliveries"),
    path("deliveries/<int:id>/again/", delivery.send_again, name="send_again"),
    path("audit/", audit_log.audit_page, name="audit"),
    path("audit/export.csv", audit_log.audit_export, name="audit_export"),
    path("erasure/", views.erasure, name="erasure"),
]
