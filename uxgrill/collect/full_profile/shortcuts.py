"""Sends every character key to a page behind the fence, to see whether any is a shortcut."""

from attrs import evolve

from uxgrill.collect.full_profile.user_input import UserInput
from uxgrill_core.driver import Probe
from uxgrill_core.measures.full.character_shortcuts import SETTING_WORDS, CharacterKeys
from uxgrill_core.schema.readings import PassiveReading, ReadingExtent

HAS_SCRIPTS = Probe("has-scripts", bool)
_SEND_KEYS = Probe("send-character-keys", CharacterKeys, {"setting_words": SETTING_WORDS})


def read(user: UserInput, has_scripts: bool) -> PassiveReading[CharacterKeys]:
    reach = ReadingExtent(frames=user.page.frames_left_out)
    if not has_scripts:
        return PassiveReading((), reach)
    user.begin()
    sent = user.page.ask(_SEND_KEYS)
    user.page.needs_reload |= sent.acted_at_once
    return PassiveReading((evolve(sent, effect=user.effect(lasts=bool(sent.keys))),), reach)
