from uxgrill_core.schema.choices import StoryChoices as StoryChoices
