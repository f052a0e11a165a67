"""Django's own admin as an app to audit: `python django_admin.py DATABASE (prepare | PORT)`.

Touching `plant` beside the database puts one faulty button on the list of groups.
"""

import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

DATABASE = Path(sys.argv[1])
FAULT = b'<button style="width: 16px; height: 16px; padding: 0"></button>'


def plant_fault(get_response):
    def middleware(request):
        response = get_response(request)
        if request.path == "/admin/auth/group/" and DATABASE.with_name("plant").exists():
            response.content = response.content.replace(b"<h1>", FAULT + b"<h1>", 1)
        return response

    return middleware


settings.configure(
    DEBUG=True,
    SECRET_KEY="only-for-tests",
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATABASE}},
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    INSTALLED_APPS=[
        f"django.contrib.{app}"
        for app in ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")
    ],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        f"{__name__}.plant_fault",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()

from django.contrib import admin  # noqa: E402 (needs the settings above)
from django.contrib.auth.models import Group, User  # noqa: E402
from django.urls import path  # noqa: E402

urlpatterns = [path("admin/", admin.site.urls)]

if sys.argv[2] == "prepare":
    call_command("migrate", verbosity=0)
    User.objects.create_superuser(os.environ["ADMIN_USER"], password=os.environ["ADMIN_PASSWORD"])
    Group.objects.create(name="Editors")
else:
    call_command("runserver", f"127.0.0.1:{sys.argv[2]}", use_reloader=False)
