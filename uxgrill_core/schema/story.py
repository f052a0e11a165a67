"""What a Storybook story asks to leave out of an audit."""

from attrs import Factory, frozen

from uxgrill_core.schema.coverage import Regions


@frozen
class StoryChoices:
    """A story's `parameters.a11y`. `is_off`: no accessibility check is wanted. `rules_off` are axe's ids."""

    is_off: bool = False
    rules_off: tuple[str, ...] = ()
    regions: Regions = Factory(Regions)
