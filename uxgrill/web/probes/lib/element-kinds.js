// CSS selectors for the kinds of element that several probes look for.

const MAIN = "main,[role=main]";
const NAVIGATION = "nav,[role=navigation]";
const HEADINGS = "h1,h2,h3,h4,h5,h6,[role=heading]";
const DIALOGS = "dialog,[role=dialog],[role=alertdialog]";
const MODAL_DIALOGS = "dialog:modal,[aria-modal=true]";
const TABLES_AND_GRIDS = "table,[role=table],[role=grid],[role=treegrid]";
const CHOICE_FIELDS = "input[type=radio],input[type=checkbox]";
const CAN_RUN_SCRIPTS = "script:not([type*=json i]),[onload],[onerror],[onkeydown],[onkeypress],[onkeyup]";
const INERT_OR_ARIA_HIDDEN = "[inert],[aria-hidden=true i]";
