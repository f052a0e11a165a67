"""Digests of the inputs that lie outside a manifest, by which `--resume` and `merge` notice a change.

A run is handed around, and a whole digest of a short secret can be guessed back however slow the hash is.
So credentials are left out, since they may rightly differ from shard to shard, and any other text that may
be private gets one byte. That misses 1 change in 256, and 1 in 256 of all wrong guesses fits it too.
"""

import hashlib
import re
from collections.abc import Iterator

from uxgrill.inputs.project import Project
from uxgrill.support.credentials import is_named_as_secret
from uxgrill_core.compare.shards import on_any_port
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.manifest import Journey, Route

_ROUNDS = 100_000
_ACCOUNT_VARIABLE = re.compile(r"(.*_)?(user(_?name)?|e?mail|login|account)", re.IGNORECASE)
_COMMANDS_WITH_VALUES = ("inputText", "evalScript")


def input_digest(public: str, private: str) -> str:
    """Hashes an input without giving its `private` part away. It misses 1 in 256 changes of that part."""
    byte = hashlib.pbkdf2_hmac("sha256", private.encode(errors="replace"), b"uxgrill", _ROUNDS, dklen=1)
    return sha256(public)[:16] + byte.hex()


def project_digests(project: Project) -> dict[str, str]:
    """Hashes a project's recipes and variables, if it has any, under the keys `recipes` and `variables`."""
    manifest, digests = project.manifest, {}
    selectors = manifest.android.selectors if manifest.android else {}
    subjects: list[Route | Journey] = [*manifest.routes, *manifest.journeys]
    if recipes := [subject.recipe for subject in subjects if subject.recipe]:
        commands = [command for recipe in recipes for command in recipe.walk()]
        outline = [
            (one.name, one.app_id, len(one.commands), one.name in _COMMANDS_WITH_VALUES or one.arguments)
            for one in commands
        ]
        headers = [(recipe.app_id, len(recipe.commands)) for recipe in recipes]
        values = [recipe.env for recipe in recipes], [(one.arguments, one.env) for one in commands]
        digests["recipes"] = input_digest(ascii((headers, outline, selectors)), ascii(values))
    if variables := sorted(_compared_variables(project, ascii((subjects, manifest.route_lists, selectors)))):
        digests["variables"] = input_digest("", ascii(variables))
    return digests


def _compared_variables(project: Project, visits: str) -> Iterator[tuple[str, str]]:
    """Yields the variables whose values are compared between runs: those that the `visits` use.

    Credentials are left out. A variable for a login or a device may differ between runs.
    """
    personas = project.manifest.personas
    credentials = {name for p in personas for name in (p.email_variable, p.password_variable, p.otp_variable)}
    used = set(re.findall(r"\$\{\s*(\w+)\s*\}", visits))
    # A deep link has its values filled in when the manifest is read.
    links = [route.location for route in project.manifest.routes if project.manifest.android]
    for name, value in project.variables.items():
        is_credential = name in credentials or _ACCOUNT_VARIABLE.fullmatch(name)
        is_used = name in used or any(value in link for link in links)
        if is_used and not (is_credential or is_named_as_secret(name, value)):
            yield name, on_any_port(value)
