"""Which links are safe to open, and which routes are so alike that one can stand for the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from uxgrill_core.triage.ids import ID, is_id, is_random_id, possible_ids

_CAMEL_CASE_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ENDS_A_SESSION = (
    r"(?:(?<!b)log|sign)[\W_]?(?:me[\W_])?(?:out|off)|end[\W_]?session|abmelden|d[ée]connexion|cerrar.sesi"
    r"|uitloggen|afmelden|wyloguj|logga.ut|\b(?:sair|salir|esci)\b|выйти|выход|退出|ログアウト"
)
_DESTROYS = (
    r"delete|destroy|unsubscribe|deactivate|uninstall|l(?:ö|oe)schen|supprimer|elimina|excluir|borrar|apagar"
    r"|verwijder|удалить|删除|削除"
)
_CHANGES = r"del|remove|erase|trash|purge|wipe|clear|revoke|disable|cancel|toggle|approve|reject|impersonate"
_RISKY = re.compile(rf"{_ENDS_A_SESSION}|{_DESTROYS}|(?<![a-z])(?:{_CHANGES}|add.to.cart)(?![a-z])")
# These are ordinary words in a page's name, and count only where they lead a command.
_COMMAND = re.compile(
    rf"(?:{_DESTROYS}|{_CHANGES}|reset|refund|(?:un)?(?:publish|ban|block|lock|follow|star|watch|pin)|flush|empty"
    r"|restart|reboot|shutdown|seed|sync|rebuild|reindex|(?:re)?send|suspend|activate|enable|accept|decline|close"
    r"|reopen|restore|revert|duplicate|retry|(?:up|down)?vote|subscribe|mark|regenerate|truncate|download|export"
    r"|pay|buy|reorder|claim|confirm|complete|finish|switch|impersonate|exit|cron|dismiss|snooze|(?:un)?(?:like|mute|assign)|unarchive"
    r"|(?:archive|set|place|move)[-_ ](?!up)[a-z]+|(?!view|see|show|shop|browse)\w+[-_ ]all)(?![^\W_])"
)
_ONLY_READS = re.compile(r"download|export|watch")
# Sections whose pages are named after their subject, and that may begin with any word.
MANUAL = re.compile(
    r"docs?|documentation|manual|handbook|guides?|tutorials?|reference|help|kb|learn|v|versions?"
)
PUBLICATION = re.compile(
    r"blogs?|news|(?:post|article|product|recipe|collection|question|tag)s?|categor(?:y|ies)"
)
_DATE = re.compile(r"/(?:19|20)\d\d(?:[/-](?:0?[1-9]|1[0-2])(?:[/-][0-3]?\d)?|(?<=^/\d{4}))(?=/)")
_CREDENTIAL = re.compile(
    r"[?&;][\w-]*(?:token|nonce|csrf|xsrf|secret|password|signature|sess(?:ion)?_?id|api_?key)[\w-]*=",
    re.IGNORECASE,
)
_NO_PAGE = re.compile(
    r"\.(?:pdf|zip|gz|tgz|bz2|xz|tar|7z|exe|dmg|apk|iso|csv|xlsx?|docx?|pptx?|txt|json|xml|rss|atom|ics|js|css"
    r"|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|mov|woff2?)$",
    re.IGNORECASE,
)
SLUG = re.compile(r"[^-]+(?:-[^-]+){2,}")
# What a script writes into a link while its data is missing.
_MISSING_VALUE = re.compile(r"/(?:undefined|null|false|NaN|\[object%20Object\])(?=[/?]|$)|=undefined(?=&|$)")
_PICKS_A_PAGE = re.compile(r"(?:^|&)((?:page|p|view|route|r|module|controller|action)=[^&\d][^&]*)")
_COLLECTIONS = re.compile(
    r"(?:blog|post|article|product|item|tag|author|user|profile|event|job|recipe|topic)s?|news|categor(?:y|ies)"
    r"|view|catalog(?:ue)?|collections"
)
NO_MEMBER = re.compile(r"new|add|create|edit|search|settings|login|register|index(?:\.\w+)?")
_FEW_SIBLINGS, _MANY_SIBLINGS = 3, 20


def is_risky(route: str, words: str = "") -> bool:
    """Whether opening a route may sign out or change data, or its address holds a credential.

    `words` are the text of the link. Both must be percent-decoded.
    """
    text = _CAMEL_CASE_BREAK.sub(" ", f"{route} {words}").lower()
    return bool(_RISKY.search(text) or _CREDENTIAL.search(route))


def signs_out(route: str) -> bool:
    """Whether the last step of a route's path is a word for signing out."""
    return any(re.fullmatch(_ENDS_A_SESSION, step) for step in steps_of(route)[-1:])


def is_unsafe_in_sitemap(route: str) -> bool:
    """Whether a sitemap's entry acts on a record, signs out, or holds a credential that may sign in."""
    return acts_on_a_record(route) or signs_out(route) or _CREDENTIAL.search(route) is not None


def is_action(route: str, words: str = "", *, whole: bool = False) -> bool:
    """Whether a link names a command, such as "delete" or "publish".

    The command may begin the last step that is no id, a parameter, or the link's words. With `whole`, the
    step and the words count only if they are nothing but the command.
    """
    named = [step for step in steps_of(route) if not ID.fullmatch(step)]
    names = (*named[-1:], words.strip().lower())
    parameters = re.split("[&=]", route.partition("?")[2].lower())
    texts = (*filter(_COMMAND.fullmatch if whole else None, names), *parameters)
    return any(_COMMAND.match(text) and ("-all-" in text or not SLUG.fullmatch(text)) for text in texts)


def acts_on_a_record(route: str) -> bool:
    """Whether a route holds a command that changes data, and an id or a credential to apply it to.

    The date of a permalink and the version of a manual are no ids, unless the command destroys.
    """
    steps, parameters = steps_of(route), re.split("[&=]", route.partition("?")[2])
    last = next((step for step in reversed(steps) if not ID.fullmatch(step)), "")
    is_harmless = is_permalink(route) or any(map(MANUAL.fullmatch, steps[:2])) or _ONLY_READS.fullmatch(last)
    parts = parameters if is_harmless and not re.fullmatch(_DESTROYS, last) else [*steps, *parameters]
    has_id = any(re.fullmatch(r"[\d-]+|(?=.*\d)[0-9a-f-]{8,}", part) for part in parts)
    is_titled = _DATE.search(route) is not None or any(map(PUBLICATION.fullmatch, steps[:-1]))
    return is_action(route, whole=is_titled) and (has_id or _CREDENTIAL.search(route) is not None)


def is_permalink(route: str) -> bool:
    """Whether a route is a post's dated address, such as `/2024/05/spring` or `/blog/2024-05-17/spring`."""
    date = _DATE.search(route)
    if date is None or len(steps_of(route[date.end() :])) != 1:
        return False
    return all(len(step) == 2 or PUBLICATION.fullmatch(step) for step in steps_of(route[: date.start()]))


def steps_of(route: str) -> tuple[str, ...]:
    """The segments of a route's path and fragment, in lower case and without `.html` and the like."""
    path = _CAMEL_CASE_BREAK.sub("-", re.sub(r"\?[^#]*", "", route)).lower()
    return tuple(re.sub(r"\.(?:html?|php|aspx?)$", "", step) for step in re.split("[/#!]+", path) if step)


def is_page(route: str) -> bool:
    """Whether a route may be a page: it names no file, and holds no `/undefined` or the like."""
    return not _NO_PAGE.search(route.partition("?")[0]) and not _MISSING_VALUE.search(route)


class RouteSampler:
    """Picks one route from each set that shares a template, such as `/orders/1` and `/orders/2`.

    `folded` counts, for each picked route, the others that it stands for.
    """

    def __init__(self) -> None:
        self._children: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        self._samples: dict[tuple[str, ...], str] = {}
        self._seen: set[str] = set()
        self._sections: set[tuple[str, ...]] = set()
        self._id_places: set[tuple[str, int]] = set()
        self.folded: Counter[str] = Counter()

    def mark_sections(self, routes: Iterable[str]) -> None:
        """Mark routes as sections of the app, which are each picked however many there are."""
        self._sections.update(map(_segments, routes))

    def pick(self, routes: Iterable[str]) -> list[str]:
        """The new routes whose template has no sample yet. A route without a query is preferred."""
        unseen = [route for route in dict.fromkeys(routes) if route not in self._seen]
        self._seen.update(unseen)
        unseen = self._without_wordlike_ids(unseen)
        for segments in map(_segments, unseen):
            for depth in range(1, len(segments)):
                self._children[segments[:depth]].add(segments[depth])
        picked = []
        for route in sorted(unseen, key=lambda route: "?" in route):
            sample = self._samples.setdefault(self._template(route), route)
            if sample == route:
                picked.append(route)
            else:
                self.folded[sample] += 1
        return picked

    def _without_wordlike_ids(self, routes: list[str]) -> list[str]:
        """Removes the routes with a random id that `is_id` does not recognize.

        A segment counts as one if another route has a random id of the same length after the same path.
        If kept, it would be taken for a page's name, and the route would break when the data changes.
        """
        segments = [(route, *one) for route in routes for one in possible_ids(route).items()]
        self._id_places.update(place for _, place, value in segments if is_random_id(value))
        dropped = {route for route, place, value in segments if place in self._id_places and not is_id(value)}
        return [route for route in routes if route not in dropped]

    def _template(self, route: str) -> tuple[str, ...]:
        """The template of a route: its path with `*` for what varies, and the parameters that pick a page."""
        segments = _segments(route)
        steps = ("*" if self._is_a_member(segments[:i], name) else name for i, name in enumerate(segments))
        return (*steps, "?", *sorted(_PICKS_A_PAGE.findall(route.partition("?")[2])))

    def _is_a_member(self, parent: tuple[str, ...], name: str) -> bool:
        """Whether a path segment names one of a collection, whose pages come from one template."""
        if not parent or NO_MEMBER.fullmatch(name) or (*parent, name) in self._sections:
            return False
        enough = _FEW_SIBLINGS if _COLLECTIONS.fullmatch(parent[-1]) else _MANY_SIBLINGS
        return bool(SLUG.fullmatch(name)) or len(self._children[parent]) >= enough


def _segments(route: str) -> tuple[str, ...]:
    """A route's path segments, with `*` for an id and 0 for any other number."""
    path = re.sub(r"/index\.(?:html?|php)$", "/", re.sub(r"\?[^#]*", "", route))
    return tuple(
        "*" if is_id(name) else re.sub(r"\d+", "0", name.lower()) for name in path.split("/") if name
    )
