from uxgrill.inputs.manifest_file import front_matter as front_matter
