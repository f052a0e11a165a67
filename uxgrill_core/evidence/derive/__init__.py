"""From the facts that probes give to the fields of a bundle. Every threshold of collecting is here."""
