"""What a team does with findings: groups, ignores, baselines, issue drafts and review notes."""
