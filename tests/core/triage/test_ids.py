import random
import string

import pytest

from uxgrill_core.triage.ids import is_id, is_random_id
from uxgrill_core.triage.links import RouteSampler
from uxgrill_core.triage.records import pattern_of

BASE62 = string.ascii_letters + string.digits
FORMATS = {
    "shortuuid": ([letter for letter in BASE62 if letter not in "01IOl"], 22),
    "nanoid": (BASE62 + "_-", 21),
    "firestore": (BASE62, 20),
    "cuid2": (string.ascii_lowercase + string.digits, 24),
    "youtube": (BASE62 + "_-", 11),
    "hashids": (BASE62, 8),
}


def generated(kind, count):
    alphabet, length = FORMATS[kind]
    choose = random.Random(kind).choices
    return ["".join(choose(alphabet, k=length)) for _ in range(count)]


@pytest.mark.parametrize("kind", ["shortuuid", "nanoid", "firestore", "cuid2"])
def test_nearly_every_long_generated_id_is_known_by_its_spelling(kind):
    assert sum(not is_id(value) for value in generated(kind, 2000)) <= 16


@pytest.mark.parametrize("value", ["Md3Y5kDSdcqXPdypFydmfc", "jG7vhMMXagQ", "cus_NffrFeUfNVHibT"])
def test_an_id_with_few_digits_is_random(value):
    assert is_random_id(value)


@pytest.mark.parametrize(
    "name",
    [
        "oauth2client",
        "h1b-visa",
        "i18n-settings",
        "OAuth2Apps",
        "getElementsByTagNameNS",
        "HTMLFieldSetElement",
        "PyDateTime_TIME_GET_HOUR",
    ],
)
def test_a_name_with_capitals_or_digits_is_no_id(name):
    assert not is_id(name)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_list_gives_one_pattern_also_if_some_of_its_ids_spell_words(kind):
    values = sorted(generated(kind, 1000), key=is_id)
    assert not is_id(values[0])
    picked = RouteSampler().pick(f"/inbox/{value}" for value in values)
    assert list(map(pattern_of, picked)) == ["/inbox/{id}"]


def test_a_named_page_stays_beside_ids_of_its_length():
    routes = ["/inbox/aB3xK9mQ", "/inbox/archived", "/inbox/Unsorted", "/help/myFolder"]
    assert RouteSampler().pick(routes) == routes
