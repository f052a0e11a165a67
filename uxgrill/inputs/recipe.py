"""Reads Maestro recipes (YAML flows) into commands. What a command means is left to the caller."""

from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from uxgrill.errors import InputError, named
from uxgrill.inputs.yaml_tree import YamlDocument, YamlValue, read_document
from uxgrill_core.schema.recipe import ON_COMPLETE, Command, Definitions, Recipe

# Flows that each include the next one twice double the count at every level.
MAX_COMMANDS = 20_000
MAX_NESTING = 40

# Each command, with the argument that `command: value` sets.
_COMMANDS = {
    **dict.fromkeys(("tapOn", "doubleTapOn", "longPressOn", "inputText", "copyTextFrom"), "text"),
    **dict.fromkeys(("assertVisible", "assertNotVisible"), "text"),
    **dict.fromkeys(("launchApp", "stopApp", "killApp", "clearState"), "appId"),
    **dict.fromkeys(("runFlow", "runScript", "retry"), "file"),
    **dict.fromkeys(("back", "scroll", "swipe", "pasteText", "hideKeyboard", "repeat"), "value"),
    **dict.fromkeys(("scrollUntilVisible", "extendedWaitUntil", "waitForAnimationToEnd"), "value"),
    "eraseText": "charactersToErase",
    "pressKey": "key",
    "takeScreenshot": "path",
    "openLink": "link",
    "evalScript": "script",
}
_WITH_A_BODY = ("runFlow", "repeat", "retry")
_SELECTOR_KEYS = ("visible", "notVisible", "element", "below", "above", "childOf", "containsChild", "from")
_KEYS = (
    *_COMMANDS.values(),
    *_SELECTOR_KEYS,
    *("id", "point", "index", "enabled", "checked", "focused", "selected", "optional", "label", "timeout"),
    *("when", "while", "times", "commands", "env", "retryTapIfNoChange", "clearState", "stopApp"),
    *("direction", "speed", "visibilityPercentage", "centerElement", "onFlowStart", ON_COMPLETE),
    *("start", "end", "duration", "permissions"),
)
_SPELLINGS = {word.lower(): word for word in (*_COMMANDS, *_KEYS)}


@frozen
class RecipeFile:
    """A recipe, and the `files` that it was read from: its own first, then the flows that it includes."""

    recipe: Recipe
    files: tuple[Path, ...]


def read_recipe(path: Path, *, root: Path, flows: Path | None = None) -> RecipeFile:
    """Reads a recipe and the flows that it includes, which are looked for beside it and then in `flows`.

    A flow that lies outside both `root` and `flows` is refused. One that is not found is recorded as its
    command's `missing_file`. A cycle, like every other defect, raises `InputError`.
    """
    reader = _RecipeReader(flows, root)
    recipe = reader.read(path, depth=0)
    return RecipeFile(recipe, tuple(reader.files))


def flow_name(path: Path) -> str | None:
    """The `name` in a flow's header, which Maestro's reports use."""
    header = read_document(path, several=True).root
    name = header.pairs(str.lower).get("name") if header.is_mapping else None
    return name.text() if name else None


def _canonical_word(word: str) -> str:
    """Maestro's own spelling of a command or key that was written in any letter case."""
    return _SPELLINGS.get(word.strip().lower(), word.strip())


def _long_form(plain: Any, key: str = "") -> Any:
    """Rewrites an argument with Maestro's spelling of its keys, and a bare selector as `{text: ...}`."""
    if isinstance(plain, dict):
        items = ((_canonical_word(name), item) for name, item in plain.items())
        return {name: _long_form(item, name) for name, item in items}
    return {"text": plain} if key in _SELECTOR_KEYS and isinstance(plain, str) else plain


def _read_env(env: YamlValue | None) -> Definitions:
    return tuple((name, str(value.plain() or "")) for name, value in env.pairs().items()) if env else ()


class _RecipeReader:
    """Reads a recipe and its included flows, within limits on their depth and their number of commands."""

    def __init__(self, flows: Path | None, root: Path) -> None:
        self._flows = flows
        self._allowed = [folder.resolve() for folder in (root, flows) if folder]
        self._callers: list[Path] = []
        self._count = 0
        self._cache: dict[tuple[Path, int], tuple[Recipe, int]] = {}
        self.files: dict[Path, YamlDocument] = {}

    def read(self, path: Path, depth: int) -> Recipe:
        """Reads one flow. It is parsed once, but its commands count towards the limit each time."""
        before = self._count
        if (path, depth) not in self._cache:
            self._cache[path, depth] = self._read(path, depth), self._count - before
        recipe, size = self._cache[path, depth]
        self._count = before + size
        return recipe

    def _read(self, path: Path, depth: int) -> Recipe:
        if path not in self.files:
            self.files[path] = read_document(path, several=True)
        document = self.files[path]
        parts = [part for part in document.roots if part]
        if not parts or not parts[-1].is_list or len(parts) > 2:
            line = parts[-1].line if parts else 1
            raise InputError(f"{path}:{line}: a recipe is a header, a --- line and a list of commands")
        header = parts[0].pairs(_canonical_word) if len(parts) == 2 else {}
        self._callers.append(path)
        commands = self._commands(header.get("onFlowStart"), depth) + self._commands(parts[-1], depth)
        if closing := self._commands(header.get(ON_COMPLETE), depth):
            commands += (Command(ON_COMPLETE, commands=closing, place=closing[0].place),)
        self._callers.pop()
        app_id = header["appId"].text() if "appId" in header else None
        recipe = Recipe(app_id, commands, _read_env(header.get("env")))
        document.raise_defects()
        return recipe

    def _commands(self, entries: YamlValue | None, depth: int) -> tuple[Command, ...]:
        found = (self._command(entry, depth) for entry in (entries.items("a command") if entries else ()))
        return tuple(command for command in found if command)

    def _command(self, entry: YamlValue, depth: int) -> Command | None:
        """Reads one command with its arguments, and the commands nested in it or in the file it names."""
        place = f"{self._callers[-1]}:{entry.line}"
        self._count += 1
        self._check_count(place)
        if depth > MAX_NESTING:
            raise InputError(f"{place}: flows are nested more deeply than the limit of {MAX_NESTING}")
        if entry.is_text:
            return Command(_canonical_word(entry.text() or ""), place=place)
        pairs = entry.pairs(_canonical_word)
        if len(pairs) != 1:
            entry.defect("a command is one name, with its arguments indented below it")
            return None
        ((name, value),) = pairs.items()
        given = value.pairs(_canonical_word) if value.is_mapping else {_COMMANDS.get(name, "value"): value}
        body, env = given.pop("commands", None), given.pop("env", None)
        arguments = {key: _long_form(item.plain(), key) for key, item in given.items() if item}
        command = Command(name, arguments, self._commands(body, depth + 1), _read_env(env), place=place)
        if name not in _WITH_A_BODY or body is not None:
            return command
        if not isinstance(arguments.get("file"), str):
            entry.defect(f"{name} needs commands" + ("" if name == "repeat" else " or a file"))
            return None
        return self._include_file(command, arguments["file"], depth)

    def _check_count(self, place: str) -> None:
        if self._count > MAX_COMMANDS:
            raise InputError(f"{place}: the recipe comes to more than the limit of {MAX_COMMANDS:,} commands")

    def _include_file(self, command: Command, name: str, depth: int) -> Command:
        """Returns `command` with the commands of the flow file `name` as its body."""
        path = self._find(name, command.place)
        if path is None:
            return evolve(command, missing_file=name)
        if path.resolve() in map(Path.resolve, self._callers):
            chain = " > ".join(caller.name for caller in (*self._callers, path))
            raise InputError(f"{command.place}: the flows include each other in a cycle: {chain}")
        included = self.read(path, depth + 1)
        self._check_count(command.place)
        env = command.env + included.env
        return evolve(command, commands=included.commands, env=env, app_id=included.app_id)

    def _find(self, name: str, place: str) -> Path | None:
        """The path of an included flow, or None. One outside the allowed folders is an error."""
        relative = Path(name.replace("\\", "/"))
        candidates = [self._callers[-1].parent / relative]
        if self._flows:
            candidates += [self._flows / relative, self._flows / relative.name]
        try:
            inside = [path for path in candidates if any(map(path.resolve().is_relative_to, self._allowed))]
            found = next((path for path in inside if path.is_file()), None)
        except (OSError, RuntimeError, ValueError):
            raise InputError(f"{place}: the flow file's name is not a usable path") from None
        if found is None and candidates[0] not in inside:
            raise InputError(
                f"{place}: the flow {name} lies outside the run; give {named('flows')} its folder"
            )
        return found
