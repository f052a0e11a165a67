"""Reads facts off an Android view hierarchy or a CommCare form, for the checks and the grader."""
