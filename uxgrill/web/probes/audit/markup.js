// The HTML of a page as its scripts have left it, from which `uxgrill init` reads the links.

register({ markup: () => document.documentElement.outerHTML });
