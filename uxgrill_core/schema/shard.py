from uxgrill_core.schema.visit import Shard as Shard
