"""Patterns for the stock phrases of error, empty and sign-in pages, and for tracking requests."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


ALARM = _any_of(
    r"went wrong|\berrors?\b|\bfail(ed|ure)\b|\b(oops|sorry|snag|problem|trouble|crashed|broken?)\b",
    r"(could|can) ?n[o'\u2019]t|unable to|try again|\bretry\b|unavailable|not available|maintenance|offline",
    r"page .{0,20}(not|n['\u2019]t) (be )?(found|exist)|^not found|\b(40[134]|50[0-4])\b",
    r"access denied|forbidden|not (authori[sz]ed|allowed)|no (access|permission)|expired|be (right )?back",
    r"fehler|schiefge|wartung|nicht gefunden|erreur|introuvable|réessay|mantenimiento|no encontrad",
    r"\berror?e?\b|manutenzione|manutenção|\bfout\b|onderhoud|błąd|ошибк|错误|錯誤|エラー|오류|خطأ",
)

# What a form says of an answer that it does not take.
REFUSAL = _any_of(
    ALARM.pattern,
    r"\b(required|invalid|not (a )?valid|must|wrong|incorrect|missing|already|too (short|long))\b",
    r"n[o']t match|^(please )?(enter|choose|select|fill)\b",
)

EMPTY = _any_of(
    r"\bno\b.{0,60}\b(yet|found|results?|matches|items|entries|records|data|to (show|display))\b",
    r"^(there (is|are) |you have )?no \w+( \w+){0,2}\.?$|\b(nothing|empty|0 results)\b|caught up",
    r"(have|do|did|could) ?n[o'\u2019]t (\w+ ){0,2}any|\bno match|\b(add|create) (your|the) first",
    r"\b(keine?|aucune?|no hay|ningún|ninguna|nessuna?|nenhuma?|geen|brak|пусто)\b|暂无|ありません|없습니다",
)

_SIGN_IN_WORD = r"(log|sign)[\W_]?[io]n"

# For names and addresses, where the English word may end a longer one such as `userlogin`.
SIGNS_IN = _any_of(rf"{_SIGN_IN_WORD}\b")

# For paths, by whole segments only: /admin/auth/user and /login-history are ordinary pages.
_LOGIN_SEGMENT = rf"/((wp-)?{_SIGN_IN_WORD}|sso|authorize|sessions?/new)"
LOGIN_PAGE_PATH = _any_of(rf"{_LOGIN_SEGMENT}$")
LOGIN_FLOW_PATH = _any_of(rf"{_LOGIN_SEGMENT}(/|$)", "/auth$")

# For what a page says, in many languages.
SIGN_IN = _any_of(
    rf"\b{_SIGN_IN_WORD}\b|\bauthenticat",
    r"anmeld|einlog|connexion|connecter|iniciar sesi|iniciar sess|\bentrar\b|\baccedi\b|inloggen|logga in",
    r"zaloguj|войти|вход|登录|登入|ログイン|로그인|تسجيل الدخول",
)

# Requests that report on a visit, and bring nothing to show. An app's own data may also go by the last names.
TRACKING = _any_of(r"analytic|telemetr|beacon|\b(collect|track(ing)?|ping|pixel|rum|envelope)\b")
REPORTING = _any_of(TRACKING.pattern, r"\b(metrics?|logs?|events?)\b")
