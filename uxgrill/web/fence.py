"""What every driver's fence lets through."""

SAFE_METHODS = ("GET", "HEAD")

# A navigation that fails shows an error page. One that is answered with this leaves the page as it is.
STAY_STATUS = 204

LIFT_SECONDS = 2.0
