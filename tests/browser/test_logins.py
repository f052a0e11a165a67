import pytest

from tests.support.audits import DRIVERS, audit, driver_options, found, stored_text, write_manifest
from tests.support.single_sign_on import PASSWORD, SECRET, USER, provider_for

STEPS = [
    "fill Email ${LOGIN_EMAIL}",
    "click Next",
    "fill Password ${LOGIN_PASSWORD}",
    "press Enter",
    "fill Code ${LOGIN_OTP}",
    "press Enter",
]


@pytest.fixture
def provider(site, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    for name, value in {"USER": USER, "PASSWORD": PASSWORD, "OTP_SECRET": SECRET}.items():
        monkeypatch.setenv(f"UXGRILL_{name}", value)
    with provider_for(site) as running:
        yield running


def audit_orders(site, providers, driver=DRIVERS[0], steps=STEPS):
    persona = {
        "name": "buyer",
        "identity-providers": providers,
        "login-env-email": "UXGRILL_USER",
        "login-env-password": "UXGRILL_PASSWORD",
        "login-env-otp": "UXGRILL_OTP_SECRET",
        "login": {"start": "/orders", "steps": steps, "success": "Your orders"},
    }
    write_manifest(site, personas=[persona], routes=[{"path": "/orders", "persona": "buyer"}])
    return audit(only="target-size-floor", **driver_options(driver))


@pytest.mark.parametrize("driver", DRIVERS[:2])
def test_a_login_through_a_provider_with_a_one_time_code(site, provider, driver):
    result = audit_orders(site, [provider.url], driver)
    assert (result.run.record.skipped, found(result.run.findings)) == ((), [("target-size-floor", "#tiny")])
    [code] = provider.codes
    assert not [secret for secret in (PASSWORD, SECRET) if secret in stored_text(".uxgrill")]
    assert not [request for request in site.requests if PASSWORD in str(request) or code in request.body]


def test_a_provider_that_is_not_named_gets_nothing(site, provider):
    [skip] = audit_orders(site, []).run.record.skipped
    assert f"another origin, {provider.url}. If that is where people sign in" in skip.detail


@pytest.mark.parametrize(("driver", "field", "steps"), [(DRIVERS[0], "code", 6), (DRIVERS[1], "password", 4)])
def test_a_post_that_the_provider_sends_on_reaches_no_third_origin(
    site, provider, other_site, driver, field, steps
):
    provider.diverts[field] = other_site.url
    assert audit_orders(site, [provider.url], driver, STEPS[:steps]).exit_code == 3
    assert other_site.requests == []
