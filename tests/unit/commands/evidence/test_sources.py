from pathlib import Path

import pytest

from uxgrill.commands.evidence.sources import search_sources
from uxgrill.support.deadline import Deadline
from uxgrill.support.redaction import Redactor

SECTION = "<section><h2>A</h2><p onClick={() => go()}>B<br></p></section>\n"


def search(files, secrets=()):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    patterns, problems = search_sources(Path(), Redactor(secrets), Deadline(600))
    assert problems == []
    return {pattern.id: pattern for pattern in patterns}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (SECTION * 3, {"S11": 3}),
        (SECTION * 2 + "<hr>" + SECTION, {}),
        (SECTION * 2 + "<section><h2>A</h2></section>", {}),
        ("<p>LOREM ipsum, coming soon</p>\n[Your name here]\n[Insert logo]", {"S12": 3}),
        ("<p>Placeholder</p>\n<p>\n  This is placeholder text.\n</p>\nconst a = 'Placeholder copy'", {"S12": 3}),
        ('<input placeholder="Name" class="placeholder"><style>a::placeholder {}</style>\nconst { placeholder } = p; (x) => placeholder < 2\n<b>{placeholder}</b>', {}),
        (f'<a className="{"x" * 200}">\n<a class="{"x" * 199}">', {"S13": 1}),
        ("<a>Learn More</a>\n<button>\n  Learn more\n</button>\n<Cta label='Learn More' />", {"S14": 3}),
        ("<a>Learn More</a>\n<a>Sign Up</a>\n<a>Learn More</a>\n<a>Learn More about rye</a>", {}),
        ('<img alt="A Diverse Team">\n<p>professional</p>', {"S15": 1}),
        (f'<a style="{"x" * 100}">\n<a style={{{{{"x" * 100}}}}}>\n<a style="{"x" * 99}">', {"S16": 2}),
    ],
)  # fmt: skip
def test_patterns_count_lines(source, expected):
    assert {name: found.matches for name, found in search({"page.tsx": source}).items()} == expected


def test_only_small_source_files_outside_build_folders_are_searched():
    marker = "Lorem ipsum\n"
    Path("link.js").symlink_to("z.css")
    others = dict.fromkeys(["node_modules/a.js", "src/dist/a.js", "notes.txt", "z.css"], marker)
    found = search({**others, "big.js": marker + " " * 2**20, "src/a.mdx": "\n" + marker * 11})["S12"]
    assert found.matches == 12
    assert found.files == tuple(f"src/a.mdx:{line}" for line in range(2, 12))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_encodings_and_line_ends_do_not_matter_and_secrets_are_hidden(encoding):
    found = search({"a.html": "é\r\n  Coming soon: hunter2222\r\n".encode(encoding)}, ["hunter2222"])["S12"]
    assert (found.files, found.evidence) == (("a.html:2",), "Coming soon: [hidden]")
