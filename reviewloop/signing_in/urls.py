from django.urls import path

from reviewloop.signing_in import passwords, views

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-in/<int:id>/<token>/", views.by_link, name="sign_in_link"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("sign-on/", views.sign_on, name="sign_on"),
    path("sign-on/callback/", views.signed_on, name="signed_on"),
    path("sign-on/join/", views.join, name="join_sign_on"),
    path("password/", passwords.change, name="password"),
    path("password/forgotten/", passwords.forgotten, name="forgotten"),
    path("password/<uidb64>/<token>/", passwords.new_password, name="new_password"),
]
