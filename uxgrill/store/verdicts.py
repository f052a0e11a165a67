"""Reads and writes the YAML file of a grading verdict."""

import io
import json
import os
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.resolver import VersionedResolver

from uxgrill.errors import InputError
from uxgrill.inputs.yaml_tree import read_document
from uxgrill.store.records import read_record
from uxgrill.support.files import write_atomically
from uxgrill_core.schema import to_json
from uxgrill_core.schema.verdict import VERDICT_VERSION, Verdict


class _Yaml11Resolver(VersionedResolver):
    """Makes the dumper quote `no` and `1:30`, which YAML 1.1 readers take for a flag and a number."""

    @property
    def processing_version(self) -> tuple[int, int]:
        return 1, 1


def write_verdict(path: Path, verdict: Verdict) -> None:
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.Resolver = _Yaml11Resolver
    yaml.default_flow_style = False
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.width = 1_000_000
    yaml.dump(json.loads(json.dumps(to_json(verdict))), text)  # by way of JSON, enums become plain text
    write_atomically(path, text.getvalue().encode())


def read_verdict(path: Path) -> Verdict:
    if not os.path.lexists(path):
        raise InputError(f"{path}: there is no verdict; run `uxgrill grade` first")
    document = read_document(path)
    data = document.root.plain(typed=True)
    document.raise_defects()
    if not isinstance(data, dict) or not isinstance(data.get("schema_version"), int):
        raise InputError(f"{path}:1: has no schema_version, so uxgrill did not write it; run `uxgrill grade`")
    return read_record(Verdict, data, VERDICT_VERSION, path)
