from uxgrill.inputs.choices import chosen_checks as chosen_checks
