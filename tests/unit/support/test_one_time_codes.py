from types import SimpleNamespace

import pytest

from uxgrill.support import one_time_codes
from uxgrill.support.one_time_codes import read_otp_secret, unused_code

# The secret of RFC 6238's test vectors, whose codes at 59 s and at 1,111,111,109 s end in 287082 and 081804.
SECRET = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
LONG_SECRET = SECRET + SECRET[:19] + "A"  # the RFC's secret for SHA-256


@pytest.fixture
def code_at(tmp_path, monkeypatch):
    def give(now, secret=SECRET):
        """The code, and how long it was waited for."""
        waits = []
        monkeypatch.setattr(one_time_codes, "time", SimpleNamespace(time=lambda: now))
        return unused_code(secret, "OTP", tmp_path / "codes", SimpleNamespace(wait=waits.append)), *waits

    return give


@pytest.mark.parametrize(
    ("secret", "code"),
    [
        (SECRET, "081804"),
        (" gezd gnbv gy3t qojq gezd gnbv gy3t qojq ", "081804"),
        (f"otpauth://totp/Shop:ada?secret={SECRET}&issuer=Shop&digits=8", "07081804"),
        (f"otpauth://totp/Larder%20Ltd:ada?secret={SECRET}&issuer=Microsoft", "081804"),
        (f"OTPAUTH://TOTP/a?Secret={SECRET.lower()}&algorithm=sha1", "081804"),
        (f"otpauth://totp/a?secret={LONG_SECRET}&algorithm=sha256&digits=8", "68084774"),
        (f"otpauth://totp/a?secret={LONG_SECRET}%3D%3D%3D%3D&algorithm=Sha256&digits=8", "68084774"),
    ],
)
def test_a_secret_as_providers_show_it(code_at, secret, code):
    assert code_at(1_111_111_090, secret) == (code, 0)


def test_a_code_is_not_given_twice(code_at):
    code_at(3)
    assert code_at(10) == ("287082", 20)


def test_a_code_that_is_about_to_end_is_passed_over(code_at):
    assert code_at(28) == ("287082", 2)


@pytest.mark.parametrize(
    "text",
    [
        "234567",
        "not base 32!",
        "otpauth://totp/a",
        f"otpauth://hotp/a?secret={SECRET}",
        *(f"otpauth://totp/a?secret={SECRET}&{wrong}" for wrong in ("algorithm=md5", "digits=0", "period=x")),
    ],
)
def test_what_is_no_secret_is_refused_and_not_repeated(text):
    with pytest.raises(ValueError, match="must hold the authenticator's secret") as refusal:
        read_otp_secret(text)
    assert text not in str(refusal.value)
