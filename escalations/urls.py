from django.urls import path

from escalations.views import desk, queue, toasts

urlpatterns = [
    path("", queue.queue_page, name="queue"),
    path("next/", queue.take_next, name="take_next"),
    path("pending/", toasts.pending, name="pending"),
    path("news/", toasts.news, name="news"),
    path("undo/", queue.undo, name="undo"),
    path("<int:id>/", desk.desk, name="desk"),
    path("<int:id>/hold/", desk.keep_claim, name="keep_claim"),
    path("<int:id>/caller/", desk.caller, name="caller"),
    path("<int:id>/edit/", desk.edit, name="edit"),
    path("<int:id>/label/", desk.label, name="label"),
    path("<int:id>/skip/", queue.skip, name="skip"),
    path("<int:id>/release/", queue.put_back, name="put_back"),
    path("<int:id>/assign/", queue.assign, name="assign"),
]
