from uxgrill.reports.catalogue import rubric_with_axe_rules
from uxgrill.web.scripts import AXE_FILE


def test_the_rubric_gives_the_act_rules_of_its_own_checks_and_of_all_of_axes():
    act = {check["id"]: check["act"] for check in rubric_with_axe_rules()["checks"]}
    assert (act["sound-autoplays"], act["console-errors"], act["axe-violations"]) == (["80f0bf"], [], [])
    assert act["axe-button-name"] == ["97a4e1", "m6b1q3"]
    of_axe = [rules for check_id, rules in act.items() if check_id.startswith("axe-") and rules]
    assert len(of_axe) == AXE_FILE.read_text("utf-8").count('actIds:["') + 1  # uxgrill adds axe-list
