from uxgrill.model.dialects import objects_in as objects_in
