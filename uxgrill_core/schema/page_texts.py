from uxgrill_core.schema.readings import PageText as PageText
from uxgrill_core.schema.readings import PageTexts as PageTexts
from uxgrill_core.schema.readings import Part as Part
