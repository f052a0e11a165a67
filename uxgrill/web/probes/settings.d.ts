// The values of uxgrill_core/driver/probe_settings.py, which scripts.py declares before the first probe file.

declare const THRESHOLDS: Record<string, number>;
declare const PATTERNS: Record<string, RegExp>;
declare const SELECTORS: Record<string, string>;
