"""The counts behind the visual patterns that no other field of a bundle tells."""

from attrs import frozen

from uxgrill_core.evidence.records.base import Record


@frozen(kw_only=True)
class PatternSignals(Record):
    """Each is counted over the whole desktop page. One that is null leaves its pattern unmeasured."""

    page_background: str | None = None
    body_font: str | None = None
    body_font_size: float | None = None
    font_families: tuple[str, ...] | None = None
    gradient_headings: int | None = None
    glow_shadows: int | None = None
    cyan_texts: int | None = None
    purple_blue_gradients: int | None = None
    hero_metrics: int | None = None
    identical_cards: int | None = None
    nested_cards: int | None = None
    rounded_shadow_boxes: int | None = None
    monospace_texts: int | None = None
    bounce_easings: int | None = None
    dialogs: int | None = None
    accent_borders: int | None = None
    text_blocks: int | None = None
    centred_blocks: int | None = None
    icon_headings: int | None = None
    redundant_subheads: int | None = None
    buttons: int | None = None
    button_styles: int | None = None
    neon_texts: int | None = None
    padded_cards: int | None = None
    grey_on_colour_texts: int | None = None
