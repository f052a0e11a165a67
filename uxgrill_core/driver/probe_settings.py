"""The numbers and word lists by which the in-page probes classify what they see.

They are installed in each document together with the probes, which read them as `THRESHOLDS.name`,
`PATTERNS.name` and `SELECTORS.name`. A value that differs from call to call is an argument of its `Probe`.
"""

THRESHOLDS: dict[str, float] = {
    # The main area. A class name alone makes a sidebar or a bar only of an element with the shape of one.
    "sidebar_max_width_share": 1 / 3,
    "sidebar_min_height_share": 1 / 2,
    "bar_max_height_share": 1 / 4,
    "bar_max_edge_gap_px": 8,
    "empty_container_min_width_share": 1 / 3,
    "enough_characters": 1000,
    "quoted_characters": 300,
    "notice_max_characters": 240,
    # Fewer rules than this are a reset or a patch, and leave the page's looks to its linked style sheet.
    "own_styles_min_rules": 20,
    "virtual_list_min_rows": 4,
    # Spinners, splash screens and backdrops.
    "spin_max_ms": 3000,
    "splash_max_characters": 60,
    "full_screen_min_share": 0.9,
    "opaque_min_alpha": 0.9,
    # A longer animation is a pulse or a countdown, and is not waited for.
    "awaited_animation_max_ms": 3000,
    # Controls and what they open.
    "max_alternative_controls": 3,
    "alternative_control_levels": 3,
    "max_hover_stops": 5,
    "anchored_overlay_max_gap_px": 24,
    "focus_ring_min_room_px": 3,
    "bold_min_weight": 600,
    "icon_max_px": 64,
    "field_wrapper_max_extra_height_px": 36,
    "field_wrapper_max_extra_width_px": 160,
    # Texts. A thinner box than this is a rule or an underline, and no background.
    "thin_line_max_px": 4,
    "unreadable_font_max_px": 2,
    # WCAG's technique G183: a link that differs this much from the words around it needs no other mark.
    "link_min_ratio": 3,
}

GENERATED_CLASS = r"^(css|sc|jss|jsx|svelte|emotion|astro|go)-|[-_](?=[A-Za-z]*\d)[A-Za-z\d]{5,}(_\d+)?$"
"""Matches a class name that a build tool made up: by the tool's prefix, or by a hash at the end."""

_LOADING = (
    "loading|please wait|(one|just a) moment|fetching|searching|connecting|initiali[sz]ing|starting|preparing"
    "|redirecting|wird geladen|laden|lädt|chargement|cargando|carregando|caricamento|ładowanie|laddar"
    "|загрузка|加载中|載入中|読み込み中|로딩 ?중"
)

# JavaScript runs these. A leading `(?i)` becomes its flag for ignoring case.
PATTERNS: dict[str, str] = {
    # In classes, ids and other names that only programs read.
    "generated_class": GENERATED_CLASS,
    "state_class": r"(?i)^(is|has|ng|v)-|-mod-|(^|-)(active|current|selected|disabled|open|opened|show|shown"
    r"|collapsed|expanded|odd|even|first|last|focus|focused|hover|checked|visible|hidden|loaded|fade|in|dirty"
    r"|touched)$",
    "page_furniture_class": r"(?i)(^|[\s_-])(header|footer|masthead|side-?bar|side-?nav|nav-?bar|top-?bar|nav"
    r"|menu)(\s|$)",
    "loading_class": r"(^|[\s_/-])([Ss]pinner|spin|[Ss]keleton|([Pp]re)?[Ll]oader|[Ll]oading|shimmer|throbber"
    r"|[Ss]plash|placeholder-(glow|wave))([\s_.-]|$)|[a-z](Spinner|Skeleton|Loader|CircularProgress)",
    "static_placeholder_class": r"(?i)skeleton|splash|preloader|placeholder",
    "loading_animation_name": r"(?i)spin|rotat|turn|puls|shimmer|load|skeleton|wave",
    "loading_image_file": r"(?i)(spinner|loader|loading)\.\w+$",
    "busy_indicator_name": r"(?i)spin|load|progress|skeleton|shimmer|placeholder|busy|throbber|cursor|caret",
    "notice_class": r"(?i)toast|snack|flash|notif|notice|alert|success",
    # Not a variant of a utility class, such as `invalid:border-red`, which any field may have.
    "error_class": r"(?i)(^|\s)[\w-]*(error|invalid|alert-danger)[\w-]*(\s|$)",
    "decoration_class": r"(?i)avatar|initials|icon|symbols",
    "carousel_class": r"(?i)carousel|slider|slideshow|swiper|slick|splide|marquee|ticker",
    "hover_content_class": r"(?i)menu|tip|pop|drop|hover|flyout|sub-?nav",
    "dialog_opener_attribute": r"(?i)modal|dialog|lightbox|overlay|popup|drawer|offcanvas",
    "close_button_attribute": r"(?i)close|dismiss|cancel",
    # In text that people read.
    # "Loading the van" is a subject: only the word alone, or trailing off, is a state.
    "loading_text": rf"(?i)^({_LOADING})([,.!]? ?(please wait[.!]?)?|.{{0,40}}(…|\.\.\.))$",
    "working_text": r"(?i)^(running|loading|working|processing)\s?(…|\.\.\.)?$",
    "time_text": r"(?i)\d:\d\d|\bago\b|^(just )?now$|^(today|yesterday)\b"
    r"|\d\s?(secs?|seconds?|mins?|minutes?|hours?)\b",
    "show_more_text": r"(?i)\b(more|expand|continue reading|show all)\b",
    "skip_link_text": r"(?i)skip|jump|content|main",
    "close_button_text": r"(?i)^[x\u00d7✕✖]$|\b(close|cancel|dismiss|ok|okay|done|back|no|got it|not now"
    r"|schließen|abbrechen|fermer|annuler|cerrar|cancelar|fechar)\b",
}

# CSS selectors that rest on the habits of authors and frameworks. Those that HTML defines stay in the probes.
SELECTORS: dict[str, str] = {
    "has_click_handler": "[onclick],[onmousedown],[onmouseup],[onpointerdown],[ng-click]",
    "looks_clickable": "[role=button],[role=link],[role=checkbox],[role=switch],[role=tab],[role=menuitem],"
    "[role=radio],a[href],a[class],button,.btn,.button",
    "has_hover_handler": "[onmouseover],[onmouseenter],[data-toggle=tooltip],[data-bs-toggle=tooltip],"
    "[data-trigger~=hover],[data-bs-trigger~=hover],[data-tooltip],[data-tooltip-content],"
    "[data-tippy-content],[data-tip]",
    "notice": "[role=status],[role=alert],[role=log],[aria-live]:not([aria-live=off]),[class*=toast i],"
    "[class*=snackbar i]",
    "dialog_without_role": ".modal,.dialog",
    "tab_panel_without_role": ".tab,.tab-pane,.tab-panel,.tab-content",
    "dialog_title": ".modal-title,.dialog-title,.modal>.header",
    "form_error": "form :is([role=alert],[class*=error i],[class*=invalid-feedback i])",
    "error_message": ".error,.errorlist,.invalid-feedback,.alert-danger,[class*=error-message i]",
    "logo": "[class*=logo i],[id*=logo i],[class*=-brand i],[id=branding i]",
    "logo_or_avatar": "[class*=logo i],[class*=brand i],[class*=avatar i],[aria-label*=logo i],[alt*=logo i]",
    "hides_its_text": "[class*=spoiler i],[data-spoiler],[class*=redact i],[class*=skeleton i],.placeholder,"
    "[class*=sr-only i],[class*=visually-hidden i],[class*=honeypot i]",
    "code": "pre,code,kbd,samp,var,tt,[role=code],.CodeMirror,.cm-editor,.monaco-editor",
}
